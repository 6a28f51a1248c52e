#include "models/n8n/http.h"

#include <QScopeGuard>
#include <QUrl>

#include <curl/curl.h>

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <thread>

namespace belay::n8n {
namespace {

using Fault = Response::Fault;

CURLM* newPool()
{
    [[maybe_unused]] static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
    return curl_multi_init();
}

/// libcurl has one code for every bad certificate; only its words tell them apart.
Fault certificateFault(const QString& words)
{
    if (words.contains("expired") || words.contains("not yet valid"))
        return Fault::ExpiredCertificate;
    return words.contains("subject name") ? Fault::CertificateOfOtherName : Fault::UntrustedCertificate;
}

/// Cuts a connection when told to stop. libcurl waits for some of SMTP's answers where nothing else would reach it.
class SocketCutter {
public:
    SocketCutter(int socket, const std::stop_token& stop) : m_socket(fcntl(socket, F_DUPFD_CLOEXEC, 0))
    {
        m_cut.emplace(stop, [this] { shutdown(m_socket, SHUT_RDWR); });
    }

    ~SocketCutter()
    {
        m_cut.reset();
        close(m_socket);
    }
    Q_DISABLE_COPY_MOVE(SocketCutter)

private:
    int m_socket;
    std::optional<std::stop_callback<std::function<void()>>> m_cut;
};

} // namespace

/// One request and its answer.
class Http::Transfer {
public:
    Transfer(const Http& http, const QByteArray& target, qint64 maxBytes)
        : m_mayWrite(http.m_connection.mayWrite), m_maxBytes(static_cast<size_t>(maxBytes))
    {
        const Connection& connection = http.m_connection;
        const QUrl root(connection.url);
        set(CURLOPT_URL, QByteArray(root.toEncoded() + target).constData());
        set(CURLOPT_PROTOCOLS_STR, "http,https");
        set(CURLOPT_PATH_AS_IS, 1L);
        set(CURLOPT_USERAGENT, "Belay");
        set(CURLOPT_ACCEPT_ENCODING, "");
        set(CURLOPT_CONNECTTIMEOUT, static_cast<long>(http.m_timeouts.connect.count()));
        set(CURLOPT_TCP_KEEPALIVE, 1L);
        set(CURLOPT_TCP_KEEPIDLE, 30L);
        set(CURLOPT_TCP_KEEPINTVL, 10L);
        set(CURLOPT_NOSIGNAL, 1L);
        // Without it, hanging up waits for a name lookup to end.
        set(CURLOPT_QUICK_EXIT, 1L);
        set(CURLOPT_ERRORBUFFER, m_words.data());
        set(CURLOPT_WRITEFUNCTION, &Transfer::receive);
        set(CURLOPT_WRITEDATA, this);
        set(CURLOPT_PREREQFUNCTION, &Transfer::beforeSending);
        set(CURLOPT_PREREQDATA, this);
        if (isLoopback(root.host()))
            set(CURLOPT_PROXY, "");
        if (QByteArray pem = connection.caCertificates; !pem.isEmpty()) {
            curl_blob blob{pem.data(), static_cast<size_t>(pem.size()), CURL_BLOB_COPY};
            set(CURLOPT_CAINFO_BLOB, &blob);
        }
        addHeader("Accept: application/json");
    }

    void addHeaders(const QList<Header>& headers)
    {
        for (const Header& header : headers)
            addHeader(header.name + ": " + header.value);
    }

    void signIn(const Connection& connection)
    {
        addHeader("X-N8N-API-KEY: " + connection.apiKey);
        addHeaders(connection.headers);
    }

    ~Transfer()
    {
        curl_easy_cleanup(m_handle);
        curl_slist_free_all(m_headers);
        curl_slist_free_all(m_recipients);
    }
    Q_DISABLE_COPY_MOVE(Transfer)

    void giveUpAfter(std::chrono::seconds stall)
    {
        set(CURLOPT_LOW_SPEED_LIMIT, 256L);
        set(CURLOPT_LOW_SPEED_TIME, static_cast<long>(stall.count()));
    }

    void sendOnce(const char* method, const std::string& body, const QByteArray& contentType = "application/json")
    {
        m_isSentOnce = true;
        set(CURLOPT_COPYPOSTFIELDS, body.c_str());
        set(CURLOPT_CUSTOMREQUEST, method);
        addHeader("Content-Type: " + contentType);
        addHeader("Expect:");
        // libcurl sends again where a reused connection dies, or an HTTP/2 stream is refused.
        set(CURLOPT_FRESH_CONNECT, 1L);
        set(CURLOPT_FORBID_REUSE, 1L);
        set(CURLOPT_HTTP_VERSION, static_cast<long>(CURL_HTTP_VERSION_1_1));
    }

    /// `parcel` must outlive the transfer.
    void carry(const Parcel& parcel, const std::stop_token& stop)
    {
        m_stop = stop;
        set(CURLOPT_SOCKOPTFUNCTION, &Transfer::watchSocket);
        set(CURLOPT_SOCKOPTDATA, this);
        if (!parcel.user.isEmpty()) {
            set(CURLOPT_USERNAME, parcel.user.constData());
            set(CURLOPT_PASSWORD, parcel.password.constData());
        }
        addHeaders(parcel.headers);
        parcel.recipients.isEmpty() ? sendOnce("POST", parcel.body, parcel.contentType) : mail(parcel);
    }

    CURL* handle() const { return m_handle; }
    CURLcode setUpResult() const { return m_setUp; }

    Response finish(CURLcode code)
    {
        if (m_isWithheld && !m_response.mayHaveLeft)
            return {.fault = Fault::Unusable, .detail = "Belay could not make sure that it still holds the lease."};
        m_response.status = static_cast<int>(info<long>(CURLINFO_RESPONSE_CODE));
        m_response.isHtml = QByteArray(info<char*>(CURLINFO_CONTENT_TYPE)).toLower().contains("html");
        m_response.redirectTarget = QString::fromUtf8(info<char*>(CURLINFO_REDIRECT_URL));
        m_response.retryAfter = std::chrono::seconds(info<curl_off_t>(CURLINFO_RETRY_AFTER));
        if (curl_header* date = nullptr; curl_easy_header(m_handle, "Date", 0, CURLH_HEADER, -1, &date) == CURLHE_OK)
            m_response.serverTime = std::max<qint64>(curl_getdate(date->value, nullptr), 0) * 1000;
        m_response.fault = faultOf(code);
        const long systemError = info<long>(CURLINFO_OS_ERRNO);
        m_response.detail = code == CURLE_COULDNT_CONNECT && systemError != 0
                                ? qt_error_string(static_cast<int>(systemError))
                                : QString::fromUtf8(curl_easy_strerror(code));
        return std::move(m_response);
    }

    Response cancel() { return {.fault = Fault::Cancelled, .mayHaveLeft = m_response.mayHaveLeft}; }

private:
    template <typename Value>
    void set(CURLoption option, Value value)
    {
        if (m_setUp == CURLE_OK)
            m_setUp = curl_easy_setopt(m_handle, option, value);
    }

    template <typename Value>
    Value info(CURLINFO what) const
    {
        Value value{};
        curl_easy_getinfo(m_handle, what, &value);
        return value;
    }

    void addHeader(const QByteArray& line)
    {
        m_headers = curl_slist_append(m_headers, line.constData());
        set(CURLOPT_HTTPHEADER, m_headers);
    }

    void mail(const Parcel& parcel)
    {
        const bool mayBeClear = parcel.user.isEmpty() && isLoopback(QUrl(parcel.url).host());
        set(CURLOPT_PROTOCOLS_STR, "smtp,smtps");
        set(CURLOPT_USE_SSL, static_cast<long>(mayBeClear ? CURLUSESSL_TRY : CURLUSESSL_ALL));
        set(CURLOPT_FORBID_REUSE, 1L);
        set(CURLOPT_MAIL_FROM, parcel.sender.constData());
        for (const QByteArray& recipient : parcel.recipients)
            m_recipients = curl_slist_append(m_recipients, recipient.constData());
        set(CURLOPT_MAIL_RCPT, m_recipients);
        // One address that is gone must not keep it from the others.
        set(CURLOPT_MAIL_RCPT_ALLLOWFAILS, 1L);
        m_unsent = parcel.body;
        set(CURLOPT_UPLOAD, 1L);
        set(CURLOPT_READFUNCTION, &Transfer::handOver);
        set(CURLOPT_READDATA, this);
        set(CURLOPT_HEADERFUNCTION, &Transfer::noteComplaint);
        set(CURLOPT_HEADERDATA, this);
        // A mail leaves with its text, and not with the commands before it.
        set(CURLOPT_PREREQFUNCTION, static_cast<curl_prereq_callback>(nullptr));
    }

    Fault faultOf(CURLcode code) const
    {
        if (m_setUp != CURLE_OK)
            return Fault::Unusable;
        switch (code) {
        case CURLE_OK:
            return Fault::None;
        case CURLE_URL_MALFORMAT:
        case CURLE_SSL_CACERT_BADFILE:
        case CURLE_COULDNT_RESOLVE_PROXY:
            return Fault::Unusable;
        case CURLE_UNSUPPORTED_PROTOCOL:
        case CURLE_WEIRD_SERVER_REPLY:
            return m_response.mayHaveLeft ? Fault::NotHttp : Fault::Unusable;
        case CURLE_COULDNT_RESOLVE_HOST:
            return Fault::UnknownHost;
        case CURLE_COULDNT_CONNECT:
            return Fault::Unreachable;
        case CURLE_OPERATION_TIMEDOUT:
            return Fault::TimedOut;
        case CURLE_PEER_FAILED_VERIFICATION:
            return certificateFault(QString::fromUtf8(m_words.data()));
        case CURLE_SSL_CONNECT_ERROR:
        case CURLE_USE_SSL_FAILED:
            return Fault::Handshake;
        default:
            return m_isTooLarge ? Fault::TooLarge : Fault::Broken;
        }
    }

    static size_t receive(char* data, size_t, size_t size, void* self)
    {
        auto& transfer = *static_cast<Transfer*>(self);
        std::string& body = transfer.m_response.body;
        transfer.m_isTooLarge = body.size() + size > transfer.m_maxBytes;
        if (transfer.m_isTooLarge)
            return CURL_WRITEFUNC_ERROR;
        body.append(data, size);
        return size;
    }

    static size_t handOver(char* buffer, size_t, size_t size, void* self)
    {
        auto& transfer = *static_cast<Transfer*>(self);
        transfer.m_response.mayHaveLeft = true;
        const size_t count = transfer.m_unsent.copy(buffer, size);
        transfer.m_unsent.remove_prefix(count);
        return count;
    }

    static size_t noteComplaint(char* line, size_t, size_t size, void* self)
    {
        if (size > 0 && (*line == '4' || *line == '5'))
            static_cast<Transfer*>(self)->m_response.body.assign(line, size);
        return size;
    }

    static int watchSocket(void* self, curl_socket_t socket, curlsocktype)
    {
        auto& transfer = *static_cast<Transfer*>(self);
        transfer.m_cutters.emplace_back(socket, transfer.m_stop);
        return CURL_SOCKOPT_OK;
    }

    /// libcurl calls this each time that it has a connection and is about to write the request to it.
    static int beforeSending(void* self, char*, char*, int, int)
    {
        auto& transfer = *static_cast<Transfer*>(self);
        transfer.m_isWithheld = transfer.m_isSentOnce && transfer.m_mayWrite && !transfer.m_mayWrite();
        if (transfer.m_isWithheld)
            return CURL_PREREQFUNC_ABORT;
        const bool isRepeat = std::exchange(transfer.m_response.mayHaveLeft, true);
        return isRepeat && transfer.m_isSentOnce ? CURL_PREREQFUNC_ABORT : CURL_PREREQFUNC_OK;
    }

    CURL* m_handle = curl_easy_init();
    curl_slist* m_headers = nullptr;
    curl_slist* m_recipients = nullptr;
    std::string_view m_unsent;
    std::stop_token m_stop;
    std::list<SocketCutter> m_cutters;
    CURLcode m_setUp = CURLE_OK;
    std::array<char, CURL_ERROR_SIZE> m_words{};
    std::function<bool()> m_mayWrite;
    bool m_isWithheld = false;
    size_t m_maxBytes;
    bool m_isTooLarge = false;
    bool m_isSentOnce = false;
    Response m_response;
};

Http::Http(Connection connection, std::stop_token stop, Timeouts timeouts)
    : m_connection(std::move(connection)), m_stop(std::move(stop)), m_timeouts(timeouts),
      m_server(QUrl(m_connection.url).adjusted(QUrl::RemoveUserInfo).authority()), m_pool(newPool())
{
}

Http::~Http()
{
    curl_multi_cleanup(m_pool);
}

Response Http::get(const QByteArray& target, qint64 maxBytes)
{
    // A rate limit is waited out here, or a step of many requests would hit it each time it started again.
    for (std::chrono::milliseconds pause(200);; pause *= 2) {
        Transfer transfer(*this, target, maxBytes);
        transfer.signIn(m_connection);
        transfer.giveUpAfter(m_timeouts.stall);
        Response response = perform(transfer);
        if (response.status != 429 || pause.count() > 2000)
            return response;
        const std::stop_callback wake(m_stop, [this] { curl_multi_wakeup(m_pool); });
        curl_multi_poll(m_pool, nullptr, 0, static_cast<int>(pause.count()), nullptr);
    }
}

Response Http::getWithoutKey(const QByteArray& target, qint64 maxBytes)
{
    Transfer transfer(*this, target, maxBytes);
    transfer.addHeaders(m_connection.headers);
    transfer.giveUpAfter(m_timeouts.stall);
    return perform(transfer);
}

Response Http::sendOnce(const char* method, const QByteArray& target, const std::string& json, qint64 maxBytes,
                        Wait wait)
{
    Transfer transfer(*this, target, maxBytes);
    transfer.signIn(m_connection);
    transfer.sendOnce(method, json);
    if (wait == Wait::Briefly)
        transfer.giveUpAfter(m_timeouts.stall);
    return perform(transfer);
}

Response Http::postToWebhook(const QByteArray& target, const std::string& json, const QList<Header>& headers,
                             qint64 maxBytes)
{
    Transfer transfer(*this, target, maxBytes);
    // The run would show an access proxy's secrets to its readers, and most proxies let webhooks through without them.
    if (!m_connection.headers.isEmpty()) {
        Transfer knock(*this, target.left(target.indexOf('/', 1)) + "/0", maxBytes);
        knock.giveUpAfter(m_timeouts.stall);
        if (perform(knock).status != 404)
            transfer.addHeaders(m_connection.headers);
    }
    transfer.addHeaders(headers);
    transfer.sendOnce("POST", json);
    transfer.giveUpAfter(m_timeouts.stall);
    return perform(transfer);
}

Response Http::dispatch(const Parcel& parcel, std::chrono::milliseconds limit, const std::stop_token& stop)
{
    constexpr qint64 maxBytes = qint64{1} << 20;
    std::stop_source end;
    const std::stop_callback passOn(stop, [&] { end.request_stop(); });
    const std::jthread clock([&](const std::stop_token& done) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, done, limit, [] { return false; });
        end.request_stop();
    });

    Http http({.url = parcel.url, .caCertificates = parcel.caCertificates}, end.get_token(), {});
    Transfer transfer(http, {}, maxBytes);
    transfer.carry(parcel, end.get_token());
    Response response = http.drive(transfer);
    if (response.fault != Fault::None && end.stop_requested())
        response.fault = stop.stop_requested() ? Fault::Cancelled : Fault::TimedOut;
    return response;
}

Response Http::perform(Transfer& transfer)
{
    if (const Result<> usable = checkHeaders(m_connection); !usable)
        return {.fault = Fault::Unusable, .detail = usable.error().message};
    return drive(transfer);
}

Response Http::drive(Transfer& transfer)
{
    if (transfer.setUpResult() != CURLE_OK)
        return transfer.finish(transfer.setUpResult());
    if (curl_multi_add_handle(m_pool, transfer.handle()) != CURLM_OK)
        return transfer.finish(CURLE_FAILED_INIT);

    const auto detach = qScopeGuard([&] { curl_multi_remove_handle(m_pool, transfer.handle()); });
    const std::stop_callback wake(m_stop, [this] { curl_multi_wakeup(m_pool); });
    while (!m_stop.stop_requested()) {
        int count = 0;
        if (curl_multi_perform(m_pool, &count) != CURLM_OK)
            return transfer.finish(CURLE_FAILED_INIT);
        if (const CURLMsg* done = curl_multi_info_read(m_pool, &count))
            return transfer.finish(done->data.result);
        curl_multi_poll(m_pool, nullptr, 0, 1000, nullptr);
    }
    return transfer.cancel();
}

} // namespace belay::n8n
