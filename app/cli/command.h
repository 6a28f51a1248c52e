#pragma once

#include "app/cli/status.h"
#include "models/domain/names.h"
#include "models/store/store.h"

#include <QMap>

namespace belay::cli {

/// An option such as "--state", or a positional argument such as "CASE".
struct Parameter {
    enum class Count { Optional, Required, OneOrMore, Any };

    QString name;
    /// What the help calls an option's value; empty for an option that takes none.
    QString value;
    QString help;
    Count count = Count::Optional;
    /// Above 0 for an option that takes so many values, and can be given again.
    int valuesEachTime = 0;
};

/// One run of a command: what was typed, and the database. What is not acceptable ends the command.
class Call {
public:
    explicit Call(QMap<QString, QStringList> given) : m_given(std::move(given)) {}

    bool has(const QString& name) const { return m_given.contains(name); }
    QString text(const QString& name) const { return texts(name).value(0); }
    QStringList texts(const QString& name) const { return m_given.value(name); }
    /// A number above zero; 0 where it was not given.
    int count(const QString& name) const;
    /// Milliseconds since 1970, from an ISO date or time, or an age such as "2h"; 0 where it was not given.
    qint64 time(const QString& name) const;

    template <domain::Named Enum>
    std::optional<Enum> choice(const QString& name) const
    {
        const std::optional<Enum> chosen = domain::fromName<Enum>(text(name));
        if (has(name) && !chosen)
            quit(Error::Code::BadInput, QString("%1 takes one of: %2.").arg(name, domain::allNames<Enum>()));
        return chosen;
    }

    bool wantsJson() const { return has("--json"); }
    QString location() const;
    /// Opens the database, or creates it.
    store::Store& store();

    template <typename Work>
    auto read(Work work)
    {
        return must(store().read(work));
    }

private:
    QMap<QString, QStringList> m_given;
    std::unique_ptr<store::Store> m_store;
};

/// The help and the check of the arguments both derive from this.
struct Command {
    QString name;
    QString help;
    std::vector<Parameter> parameters;
    /// Empty for a group such as `audit`.
    std::function<Status(Call&)> run;
    std::vector<Command> subcommands;
};
using Commands = std::vector<Command>;

// One file each.
Commands instanceCommands();
Commands syncCommands();
Commands databaseCommands();
Commands queueCommands();
Commands showCommands();
Commands replayCommands();
Commands caseCommands();
Commands bulkCommands();
Commands gateCommands();
Commands workflowCommands();
Commands peopleCommands();
Commands policyCommands();
Commands breakerCommands();
Commands checkCommands();
Commands applyCommands();
Commands costCommands();
Commands priceCommands();
Commands limitCommands();
Commands healthCommands();
Commands guardCommands();
Commands watchdogCommands();
Commands logTableCommands();
Commands channelCommands();
Commands alertCommands();
Commands reportCommands();
Commands drillCommands();
Commands ruleCommands();
Commands auditCommands();
Commands doctorCommands();
Commands dataCommands();

} // namespace belay::cli
