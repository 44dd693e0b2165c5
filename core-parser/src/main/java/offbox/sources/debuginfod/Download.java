package offbox.sources.debuginfod;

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
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.zip.InflaterInputStream;
import offbox.bytes.Compression;
import offbox.diagnostics.Progress;

/** One HTTP GET into a file. It runs on a thread of its own, because a blocked socket would not hear Cancel. */
public final class Download {
    private static final int MOST_REDIRECTS = 5;
    private static final int POLL_MILLIS = 50;
    private static final int LONGEST_CONNECT_MILLIS = 10_000;
    private static final long LEAST_BYTES_PER_TIMEOUT = 100 << 10;

    public static final class TooLargeException extends IOException {
        private static final long serialVersionUID = 1L;

        TooLargeException(long limit) {
            super("it is larger than " + limit + " bytes");
        }
    }

    /** The fault is this machine's, such as a full disk. */
    public static final class CannotStoreException extends IOException {
        private static final long serialVersionUID = 1L;

        public CannotStoreException(IOException cause) {
            super(cause.getMessage(), cause);
        }
    }

    /** To ask again would only cost as much time again. */
    public static final class TooSlowException extends IOException {
        private static final long serialVersionUID = 1L;

        TooSlowException(Throwable cause) {
            super("it took too long", cause);
        }
    }

    public enum Outcome {
        MISSING,
        WHOLE,
        /** The server did not say how long the file is, so a broken connection would have looked the same. */
        UNCHECKED
    }

    private final String url;
    private final Path file;
    private final ClientSettings settings;
    private final Map<String, String> headers;
    private volatile long received;
    private volatile long expected = -1;
    private volatile boolean abandoned;

    /** {@code headers} go only to the server of {@code url}. */
    public Download(String url, Path file, ClientSettings settings, Map<String, String> headers) {
        this.url = url;
        this.file = file;
        this.settings = settings;
        this.headers = headers;
    }

    public Outcome run(String stage, Progress progress) throws IOException {
        progress.throwIfCancelled();
        FutureTask<Outcome> transfer = new FutureTask<>(this::transfer);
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

    private Outcome watch(FutureTask<Outcome> transfer, String stage, Progress progress)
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
            if (TimeUnit.NANOSECONDS.toMillis(now - lastAdvance) > settings.timeoutMillis()
                    || TimeUnit.NANOSECONDS.toMillis(now - started) > settings.totalMillis()) {
                throw explained(new SocketTimeoutException());
            }
        }
    }

    private static IOException explained(Throwable failure) {
        if (failure instanceof SocketTimeoutException) {
            return new TooSlowException(failure);
        }
        if (failure instanceof UnknownHostException) {
            return new IOException("its name is not known", failure);
        }
        return failure instanceof IOException known ? known : new IOException("its address is not valid", failure);
    }

    private Outcome transfer() throws IOException {
        URI first = URI.create(url);
        URI address = first;
        for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
            HttpURLConnection connection = connect(address, first);
            try {
                int status = connection.getResponseCode();
                String location = connection.getHeaderField("Location");
                if (status == HttpURLConnection.HTTP_OK) {
                    return save(connection);
                }
                if (status == HttpURLConnection.HTTP_NOT_FOUND) {
                    return Outcome.MISSING;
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
            throw new IOException("only http, https and file are spoken, and https never falls back to http");
        }
        HttpURLConnection connection = settings.proxies().open(address);
        int timeout = (int) Math.min(settings.timeoutMillis(), Integer.MAX_VALUE);
        connection.setConnectTimeout(Math.min(timeout, LONGEST_CONNECT_MILLIS));
        connection.setReadTimeout(timeout);
        connection.setInstanceFollowRedirects(false);
        connection.setRequestProperty("User-Agent", "offbox");
        connection.setRequestProperty("Accept", "*/*");
        connection.setRequestProperty("Accept-Encoding", "gzip");
        // What may be a secret goes only to the server that the user named.
        if (String.valueOf(first.getRawAuthority()).equals(address.getRawAuthority())) {
            authenticate(connection, first);
        }
        return connection;
    }

    private void authenticate(HttpURLConnection connection, URI server) {
        if (server.getUserInfo() != null) {
            String login =
                    Base64.getEncoder().encodeToString(server.getUserInfo().getBytes(UTF_8));
            connection.setRequestProperty("Authorization", "Basic " + login);
        }
        headers.forEach(connection::setRequestProperty);
    }

    private Outcome save(HttpURLConnection connection) throws IOException {
        String encoding = Objects.requireNonNullElse(connection.getContentEncoding(), "identity")
                .toLowerCase(Locale.ROOT);
        boolean plain = encoding.equals("identity");
        expected = plain ? connection.getContentLengthLong() : -1;
        long total = 0;
        try (InputStream raw = connection.getInputStream();
                InputStream in = plain
                        ? raw
                        : encoding.equals("deflate") ? new InflaterInputStream(raw) : Compression.decompressing(raw);
                OutputStream out = create()) {
            byte[] buffer = new byte[1 << 16];
            for (int count = 0; count >= 0 && !abandoned; count = in.read(buffer)) {
                total += count;
                if (Math.max(total, expected) > settings.mostBytes()) {
                    throw new TooLargeException(settings.mostBytes());
                }
                store(out, buffer, count);
                received = total;
            }
        }
        if (total < expected) {
            throw new IOException("the transfer broke off");
        }
        boolean delimited = !plain || expected >= 0 || connection.getHeaderField("Transfer-Encoding") != null;
        return delimited ? Outcome.WHOLE : Outcome.UNCHECKED;
    }

    private OutputStream create() throws CannotStoreException {
        try {
            return Files.newOutputStream(file);
        } catch (IOException e) {
            throw new CannotStoreException(e);
        }
    }

    private static void store(OutputStream out, byte[] buffer, int count) throws CannotStoreException {
        try {
            out.write(buffer, 0, count);
        } catch (IOException e) {
            throw new CannotStoreException(e);
        }
    }
}
