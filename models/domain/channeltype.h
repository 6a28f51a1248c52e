#pragma once

#include "models/domain/cases/tier.h"
#include "models/domain/result.h"

#include <QMap>

#include <chrono>

namespace belay::domain {

enum class ChannelType { Desktop, Dingtalk, Feishu, Wecom, Slack, Telegram, Email, Webhook, Pagerduty, Twilio, Notion };
Names namesOf(ChannelType);

enum class ChannelPurpose {
    /// A text that people read: the chat services, e-mail and the webhook.
    Chat,
    /// It wakes someone: PagerDuty and Twilio.
    Page,
    Ticket,
    /// Only a window can deliver it.
    Desktop,
};

/// At most `messages` in any span of `per`.
struct RateLimit {
    int messages = 0;
    std::chrono::seconds per{0};
};

/// One thing that a channel needs to know. The command line's options and the window's form derive from these.
struct ChannelField {
    enum class Shape { Text, Token, Url, SmtpUrl, Mailbox, Mailboxes, Phone, Number, Certificates };

    /// The option is `--NAME`, or for a secret `--NAME-env`, `--NAME-file` and `--NAME-stdin`.
    const char* name = "";
    const char* label = "";
    const char* help = "";
    Shape shape = Shape::Text;
    bool isSecret = false;
    bool isNeeded = false;
    /// What holds where it is left empty.
    const char* fallback = "";
};

/// By a field's name.
using ChannelValues = QMap<QString, QString>;

/// Mail programs also put semicolons between addresses, and a Chinese keyboard gives the wide marks.
QStringList mailboxesIn(const QString& list);

struct ChannelTraits {
    /// "Feishu / Lark"
    const char* title = "";
    ChannelPurpose purpose = ChannelPurpose::Chat;
    /// The sender keeps to all of them, for each channel.
    std::vector<RateLimit> rateLimits;
    /// What a person's handle is on it, as in "a member id such as U012AB3CD"; empty where it takes none.
    const char* handle = "";
    /// Whether a `Recovered` message closes what an earlier one opened, and disturbs nobody.
    bool canResolve = false;
    std::vector<ChannelField> fields;
};

const ChannelTraits& traitsOf(ChannelType type);

/// The tiers of a channel for which none are given.
std::vector<Tier> usualTiers(ChannelType type);

/// Refuses a value that is not of the field's shape. The error never quotes it.
Result<> checkChannelValue(const ChannelField& field, const QString& value);

/// Whether `handle` has the form that the type's service knows. Others are left out of a message.
bool isHandleOn(ChannelType type, const QString& handle);

} // namespace belay::domain
