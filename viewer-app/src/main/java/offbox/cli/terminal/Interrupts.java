package offbox.cli.terminal;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;

/**
 * Hands Ctrl-C, SIGTERM and the closing of the terminal to actions instead of ending the program, until it is closed. A
 * shutdown hook would not do: no window can open once one runs.
 * sun.misc.Signal is supported for this, but javac warns of any direct use of it.
 */
public final class Interrupts implements AutoCloseable {
    private final Method handle;
    private final Map<Object, Object> previous = new HashMap<>();

    /** @param onHangUp may run twice, as both the shell and the kernel tell of a closed terminal */
    public Interrupts(Runnable onInterrupt, Runnable onHangUp) {
        Map<String, Runnable> actions = new HashMap<>(Map.of("INT", onInterrupt, "TERM", onInterrupt));
        if (!System.getProperty("os.name").startsWith("Windows")) {
            actions.put("HUP", onHangUp);
        }
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            handle = signal.getMethod("handle", signal, handler);
            MethodHandle run =
                    MethodHandles.publicLookup().findVirtual(Runnable.class, "run", MethodType.methodType(void.class));
            for (Map.Entry<String, Runnable> action : actions.entrySet()) {
                Object ours = MethodHandleProxies.asInterfaceInstance(
                        handler, MethodHandles.dropArguments(run.bindTo(action.getValue()), 0, signal));
                Object which = signal.getConstructor(String.class).newInstance(action.getKey());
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
