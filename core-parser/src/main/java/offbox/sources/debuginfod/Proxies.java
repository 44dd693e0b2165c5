package offbox.sources.debuginfod;

import java.io.IOException;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The proxies that the environment names, read as curl does, which elfutils' client is built on. */
public final class Proxies {
    private static final int DEFAULT_PORT = 1080;

    private final Map<String, String> environment;

    Proxies(Map<String, String> environment) {
        this.environment = environment;
    }

    /** The proxy for an address; null to connect directly. */
    @Nullable
    URI of(URI address) {
        // Under CGI a request's "Proxy" header would set HTTP_PROXY, so that spelling does not count.
        String named = "https".equals(address.getScheme())
                ? first("https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY")
                : first("http_proxy", "all_proxy", "ALL_PROXY");
        return named.isEmpty() || isExempt(String.valueOf(address.getHost()))
                ? null
                : URI.create(named.contains("://") ? named : "http://" + named);
    }

    HttpURLConnection open(URI address) throws IOException {
        URI proxy = of(address);
        if (proxy == null) {
            return (HttpURLConnection) address.toURL().openConnection();
        }
        if (proxy.getHost() == null) {
            throw new IOException("the address of the proxy is not valid");
        }
        Proxy.Type type = proxy.getScheme().startsWith("socks") ? Proxy.Type.SOCKS : Proxy.Type.HTTP;
        InetSocketAddress place =
                new InetSocketAddress(proxy.getHost(), proxy.getPort() < 0 ? DEFAULT_PORT : proxy.getPort());
        HttpURLConnection connection = (HttpURLConnection) address.toURL().openConnection(new Proxy(type, place));
        if (proxy.getUserInfo() != null) {
            // Unless told so, Java gives no password for a tunnel. The user put this one there for that purpose.
            System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
            connection.setAuthenticator(new Login(proxy.getUserInfo().split(":", 2)));
        }
        return connection;
    }

    private static final class Login extends Authenticator {
        private final PasswordAuthentication login;

        Login(String[] parts) {
            login = new PasswordAuthentication(parts[0], (parts.length > 1 ? parts[1] : "").toCharArray());
        }

        @Override
        protected @Nullable PasswordAuthentication getPasswordAuthentication() {
            return getRequestorType() == RequestorType.PROXY ? login : null;
        }
    }

    private boolean isExempt(String bracketedHost) {
        String host = bracketedHost.replace("[", "").replace("]", "").toLowerCase(Locale.ROOT);
        for (String entry :
                first("no_proxy", "NO_PROXY").toLowerCase(Locale.ROOT).split("[,\\s]+", -1)) {
            String domain = entry.startsWith(".") ? entry.substring(1) : entry;
            if (entry.equals("*") || (!domain.isEmpty() && (host.equals(domain) || host.endsWith("." + domain)))) {
                return true;
            }
        }
        return false;
    }

    private String first(String... names) {
        for (String name : names) {
            String value = environment.getOrDefault(name, "").strip();
            if (!value.isEmpty()) {
                return value;
            }
        }
        return "";
    }
}
