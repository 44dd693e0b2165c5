package offbox.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import offbox.diagnostics.Progress;

/** One HTTP GET into a file. It runs on a thread of its own, because a blocked socket would not hear Cancel. */
final class Download {
    private static final int MOST_REDIRECTS = 5;
    private static final int POLL_MILLIS = 50;
    private static final int LONGEST_CONNECT_MILLIS = 10_000;
    private static final long LEAST_BYTES_PER_TIMEOUT = 100 << 10;

    /** @param timeoutMillis how long a server may take for each 100 KB */
    record Limits(long timeoutMillis, long totalMillis, long bytes) {
        static Limits fromEnvironment() {
            return new Limits(
                    TimeUnit.SECONDS.toMillis(Environment.number("DEBUGINFOD_TIMEOUT", 90)),
                    TimeUnit.SECONDS.toMillis(Environment.number("DEBUGINFOD_MAXTIME", Long.MAX_VALUE)),
                    Environment.number("DEBUGINFOD_MAXSIZE", 8L << 30));
        }
    }

    static final class TooLargeException extends IOException {
        private static final long serialVersionUID = 1L;

        TooLargeException(long limit) {
            super("it is larger than " + limit + " bytes");
        }
    }

    private final String url;
    private final Path file;
    private final Limits limits;
    private volatile long received;
    private volatile long expected = -1;
    private volatile boolean abandoned;

    Download(String url, Path file, Limits limits) {
        this.url = url;
        this.file = file;
        this.limits = limits;
    }

    /** False if the server does not have the file. */
    boolean run(String stage, Progress progress) throws IOException {
        progress.throwIfCancelled();
        FutureTask<Boolean> transfer = new FutureTask<>(this::transfer);
        Thread thread = new Thread(transfer, "offbox-download");
        thread.setDaemon(true);
        thread.start();
        try {
            return watch(transfer, stage, progress);
        } catch (ExecutionException e) {
            throw explained(e.getCause() == null ? e : e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            abandoned = true;
        }
    }

    private boolean watch(FutureTask<Boolean> transfer, String stage, Progress progress)
            throws IOException, ExecutionException, InterruptedException {
        long started = System.nanoTime();
        long lastAdvance = started;
        long receivedThen = 0;
        while (true) {
            progress.report(stage, expected > 0 ? (double) received / expected : Progress.UNKNOWN);
            try {
                return transfer.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException stillRunning) {
                progress.throwIfCancelled();
            }
            long now = System.nanoTime();
            if (received - receivedThen >= LEAST_BYTES_PER_TIMEOUT) {
                receivedThen = received;
                lastAdvance = now;
            }
            if (TimeUnit.NANOSECONDS.toMillis(now - lastAdvance) > limits.timeoutMillis()
                    || TimeUnit.NANOSECONDS.toMillis(now - started) > limits.totalMillis()) {
                throw explained(new SocketTimeoutException());
            }
        }
    }

    private static IOException explained(Throwable failure) {
        if (failure instanceof SocketTimeoutException) {
            return new IOException("it took too long", failure);
        }
        if (failure instanceof UnknownHostException) {
            return new IOException("its name is not known", failure);
        }
        return failure instanceof IOException known ? known : new IOException("its address is not valid", failure);
    }

    private boolean transfer() throws IOException {
        URI first = URI.create(url);
        URI address = first;
        for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
            HttpURLConnection connection = connect(address, first);
            try {
                int status = connection.getResponseCode();
                String location = connection.getHeaderField("Location");
                if (status == HttpURLConnection.HTTP_OK) {
                    save(connection);
                    return true;
                }
                if (status == HttpURLConnection.HTTP_NOT_FOUND) {
                    return false;
                }
                if (status / 100 != 3 || location == null) {
                    throw new IOException("HTTP status " + status);
                }
                address = address.resolve(location);
            } finally {
                connection.disconnect();
            }
        }
        throw new IOException("it redirects too often");
    }

    private HttpURLConnection connect(URI address, URI first) throws IOException {
        String scheme = String.valueOf(address.getScheme());
        if (!scheme.equals("https") && !(scheme.equals("http") && "http".equals(first.getScheme()))) {
            throw new IOException("only http and https are spoken, and https never falls back to http");
        }
        HttpURLConnection connection = (HttpURLConnection) address.toURL().openConnection();
        int timeout = (int) Math.min(limits.timeoutMillis(), Integer.MAX_VALUE);
        connection.setConnectTimeout(Math.min(timeout, LONGEST_CONNECT_MILLIS));
        connection.setReadTimeout(timeout);
        connection.setInstanceFollowRedirects(false);
        connection.setRequestProperty("User-Agent", "offbox");
        connection.setRequestProperty("Accept", "*/*");
        // What may be a secret goes only to the server that the user named.
        if (String.valueOf(first.getRawAuthority()).equals(address.getRawAuthority())) {
            authenticate(connection, first);
        }
        return connection;
    }

    private static void authenticate(HttpURLConnection connection, URI server) throws IOException {
        if (server.getUserInfo() != null) {
            String login =
                    Base64.getEncoder().encodeToString(server.getUserInfo().getBytes(UTF_8));
            connection.setRequestProperty("Authorization", "Basic " + login);
        }
        String headers = Environment.text("DEBUGINFOD_HEADERS_FILE", "");
        for (String line : headers.isEmpty() ? List.<String>of() : Files.readAllLines(Path.of(headers))) {
            int colon = line.indexOf(':');
            if (colon > 0) {
                connection.setRequestProperty(
                        line.substring(0, colon), line.substring(colon + 1).strip());
            }
        }
    }

    private void save(HttpURLConnection connection) throws IOException {
        expected = connection.getContentLengthLong();
        long total = 0;
        try (InputStream in = connection.getInputStream();
                OutputStream out = Files.newOutputStream(file)) {
            byte[] buffer = new byte[1 << 16];
            for (int count = 0; count >= 0 && !abandoned; count = in.read(buffer)) {
                total += count;
                if (Math.max(total, expected) > limits.bytes()) {
                    throw new TooLargeException(limits.bytes());
                }
                out.write(buffer, 0, count);
                received = total;
            }
        }
        if (total < expected) {
            throw new IOException("the transfer broke off");
        }
    }
}
