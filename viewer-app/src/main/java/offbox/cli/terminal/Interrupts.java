package offbox.cli.terminal;

import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Hands Ctrl-C and SIGTERM to an action instead of ending the program, until it is closed. A shutdown hook would not do:
 * no window can open once one runs. sun.misc.Signal is supported for this, but javac warns of any direct use of it.
 */
public final class Interrupts implements AutoCloseable {
    private final Method handle;
    private final Map<Object, Object> previous = new HashMap<>();

    public Interrupts(Runnable action) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            handle = signal.getMethod("handle", signal, handler);
            Object ours = MethodHandleProxies.asInterfaceInstance(
                    handler,
                    MethodHandles.dropArguments(
                            MethodHandles.publicLookup()
                                    .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
                                    .bindTo(action),
                            0,
                            signal));
            for (String name : List.of("INT", "TERM")) {
                Object which = signal.getConstructor(String.class).newInstance(name);
                previous.put(which, handle.invoke(null, which, ours));
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("signals cannot be handled", e);
        }
    }

    @Override
    public void close() {
        try {
            for (Map.Entry<Object, Object> signal : previous.entrySet()) {
                handle.invoke(null, signal.getKey(), signal.getValue());
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("signals cannot be handled", e);
        }
    }
}
