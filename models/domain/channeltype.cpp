#include "models/domain/channeltype.h"

#include <QRegularExpression>
#include <QUrl>

#include <array>

namespace belay::domain {
namespace {

using namespace std::chrono_literals;
using Shape = ChannelField::Shape;
using Purpose = ChannelPurpose;

constexpr char mailboxPattern[] = R"([-+'.=_0-9A-Za-z]{1,64}@[-.0-9A-Za-z]{1,253})";
constexpr char phonePattern[] = R"(\+[1-9][0-9]{6,14})";

ChannelField secret(const char* name, const char* label, const char* help, Shape shape = Shape::Token)
{
    return {name, label, help, shape, true, true};
}

ChannelField needed(const char* name, const char* label, const char* help, Shape shape)
{
    return {name, label, help, shape, false, true};
}

ChannelField optional(const char* name, const char* label, const char* help, Shape shape, const char* fallback = "")
{
    return {name, label, help, shape, false, false, fallback};
}

ChannelField baseUrl(const char* fallback)
{
    return optional("base-url", "Service address", "For another region, or a proxy", Shape::Url, fallback);
}

std::array<ChannelTraits, 11> allTraits()
{
    const ChannelField url = secret("url", "Webhook URL", "The whole address, with its token", Shape::Url);
    const ChannelField signing{"secret", "Signing secret", "Messages are signed if there is one", Shape::Text, true};
    const ChannelField keyword =
        optional("keyword", "Keyword", "Added to each message, for a robot that asks for one", Shape::Text);
    const ChannelField authority =
        optional("ca", "Own CA", "PEM certificates to trust in place of the system's", Shape::Certificates);
    return {{
        {"Desktop", Purpose::Desktop},
        {"DingTalk", Purpose::Chat, {{20, 60s}}, "a mobile number or a user id", false, {url, signing, keyword}},
        {"Feishu / Lark",
         Purpose::Chat,
         {{5, 1s}, {100, 60s}},
         "an open id such as ou_0a1b2c",
         false,
         {url, signing, keyword}},
        {"WeCom", Purpose::Chat, {{20, 60s}}, "a mobile number or a user id", false, {url}},
        {"Slack", Purpose::Chat, {{1, 1s}}, "a member id such as U012AB3CD, or a group's id", false, {url}},
        {"Telegram",
         Purpose::Chat,
         {{1, 1s}, {20, 60s}},
         "a user name or a numeric user id",
         false,
         {secret("token", "Bot token", "From BotFather"),
          needed("chat", "Chat", "A chat's id, or @name of a channel", Shape::Token),
          optional("thread", "Topic", "A topic's id, in a group with topics", Shape::Number),
          baseUrl("https://api.telegram.org")}},
        {"E-mail",
         Purpose::Chat,
         {{30, 60s}},
         "an e-mail address",
         false,
         {needed("server", "Server", "smtp://host:587 for STARTTLS, or smtps://host:465", Shape::SmtpUrl),
          needed("from", "From", "The sender's address", Shape::Mailbox),
          needed("to", "To", "Addresses, with commas between them", Shape::Mailboxes),
          optional("user", "User", "For the login, if the server asks for one", Shape::Text),
          {"password", "Password", "For the login", Shape::Text, true},
          authority}},
        {"Webhook", Purpose::Chat, {}, "any name that the receiver knows", false, {url, signing, authority}},
        {"PagerDuty",
         Purpose::Page,
         {{120, 60s}},
         "",
         true,
         {secret("key", "Integration key", "Of an Events API v2 integration"),
          baseUrl("https://events.pagerduty.com")}},
        {"Twilio call",
         Purpose::Page,
         {{1, 1s}},
         "a phone number such as +15005550006",
         false,
         {needed("account", "Account SID", "It starts with AC", Shape::Token),
          secret("token", "Auth token", "Of that account"),
          needed("from", "From", "One of the account's numbers", Shape::Phone),
          needed("to", "To", "Called where an alert names nobody with a number", Shape::Phone),
          baseUrl("https://api.twilio.com")}},
        {"Notion ticket",
         Purpose::Ticket,
         {{3, 1s}},
         "a user id",
         false,
         {secret("token", "Integration token", "Of an integration that the database is shared with"),
          needed("data-source", "Data source id", "In the database's settings: Manage data sources", Shape::Token),
          optional("urgent-property", "Urgent column", "A checkbox column to tick on urgent tickets", Shape::Text),
          baseUrl("https://api.notion.com")}},
    }};
}

bool matches(const QString& pattern, const QString& text)
{
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(text).hasMatch();
}

bool isAddress(const QString& text, const QStringList& schemes, bool mayHaveLogin)
{
    const QUrl url(text, QUrl::StrictMode);
    return url.isValid() && schemes.contains(url.scheme()) && !url.host().isEmpty() && matches(R"(\S+)", text) &&
           (mayHaveLogin || (url.userInfo().isEmpty() && !url.hasQuery() && !url.hasFragment()));
}

/// What the value should be; null if it is.
const char* expectation(const ChannelField& field, const QString& value)
{
    const auto unless = [](bool holds, const char* words) { return holds ? nullptr : words; };
    switch (field.shape) {
    case Shape::Text:
        return unless(matches(R"(\P{Cc}{1,500})", value), "one line of at most 500 characters");
    case Shape::Token:
        return unless(matches("[-:@_0-9A-Za-z]{1,500}", value), "made of letters, digits and - _ : @ only");
    case Shape::Url:
        return unless(value.size() <= 4000 && isAddress(value, {"http", "https"}, field.isSecret),
                      field.isSecret ? "an http or https address" : "an http or https address without login or query");
    case Shape::SmtpUrl:
        return unless(isAddress(value, {"smtp", "smtps"}, false) && QUrl(value).path().size() <= 1,
                      "like smtp://host:587 or smtps://host:465, without a login");
    case Shape::Mailbox:
        return unless(matches(mailboxPattern, value), "an address such as belay@example.com");
    case Shape::Mailboxes:
        return unless(matches(QString("%1(,%1){0,49}").arg(mailboxPattern), mailboxesIn(value).join(',')),
                      "up to 50 addresses such as ops@example.com, with commas between them");
    case Shape::Phone:
        return unless(matches(phonePattern, value), "a number with its country code, such as +15005550006");
    case Shape::Number:
        return unless(matches("[0-9]{1,18}", value), "a number");
    case Shape::Certificates:
        return unless(value.contains("-----BEGIN CERTIFICATE-----") && !value.contains("PRIVATE KEY"),
                      "PEM certificates, without a private key");
    }
    return nullptr;
}

} // namespace

Names namesOf(ChannelType)
{
    static constexpr const char* names[] = {"desktop", "dingtalk", "feishu",    "wecom",  "slack", "telegram",
                                            "email",   "webhook",  "pagerduty", "twilio", "notion"};
    return names;
}

const ChannelTraits& traitsOf(ChannelType type)
{
    static const auto traits = allTraits();
    return traits.at(static_cast<size_t>(type));
}

std::vector<Tier> usualTiers(ChannelType type)
{
    if (traitsOf(type).purpose == Purpose::Page)
        return {Tier::L1};
    return {Tier::L1, Tier::L2, Tier::L3, Tier::Unassigned};
}

Result<> checkChannelValue(const ChannelField& field, const QString& value)
{
    if (const char* expected = expectation(field, value))
        return fail(Error::Code::BadInput, QString("%1 (%2) must be %3.").arg(field.label, field.name, expected));
    return {};
}

QStringList mailboxesIn(const QString& list)
{
    static const QRegularExpression separator(R"([\s,;，；、]+)");
    return list.split(separator, Qt::SkipEmptyParts);
}

bool isHandleOn(ChannelType type, const QString& handle)
{
    switch (type) {
    case ChannelType::Dingtalk:
    case ChannelType::Wecom:
    case ChannelType::Feishu:
        return matches(R"((?!@?(?i:all)\z)@?[-+._0-9A-Za-z][-+.@_0-9A-Za-z]{0,63})", handle);
    case ChannelType::Slack:
        return matches("@?[SUW][0-9A-Z]{2,30}", handle);
    case ChannelType::Telegram:
        return matches("@?[_0-9A-Za-z]{1,32}", handle);
    case ChannelType::Email:
        return matches(mailboxPattern, handle);
    case ChannelType::Webhook:
        return matches(R"(\P{Cc}{1,200})", handle);
    case ChannelType::Twilio:
        return matches(phonePattern, handle);
    case ChannelType::Notion:
        return matches("[0-9a-fA-F]{8}(-?[0-9a-fA-F]{4}){3}-?[0-9a-fA-F]{12}", handle);
    case ChannelType::Desktop:
    case ChannelType::Pagerduty:
        break;
    }
    return false;
}

} // namespace belay::domain
