#include "app/cli/choiceoptions.h"

#include <nlohmann/json.hpp>

namespace belay::cli {

using domain::EditStep;

std::vector<Parameter> choiceOptions()
{
    constexpr auto optional = Parameter::Count::Optional;
    return {
        {"--workflow", "WHICH", "original (the default), or current: as the editor holds it now"},
        {"--from-start", "", "Run it again from its trigger, not from the failed node"},
        {"--set", "NODE POINTER JSON", "Change a node's parameter, as in: Send /url '\"https://…\"'", optional, 3},
        {"--set-expression", "NODE POINTER TEXT", "Likewise, to an expression such as '={{ $json.id }}'", optional, 3},
        {"--unset", "NODE POINTER", "Take a parameter out", optional, 2},
        {"--set-input", "POINTER JSON", "Change the failed node's input items, as in: /0/amount 120", optional, 2},
        {"--drop-input", "POINTER", "Leave out an item, such as /2, or a field of one", optional, 1}};
}

domain::ReplayChoice choiceOf(const Call& call)
{
    domain::ReplayChoice choice{
        call.choice<domain::WorkflowChoice>("--workflow").value_or(domain::WorkflowChoice::Original),
        call.has("--from-start")};
    const auto add = [&](const QString& option, EditStep::Kind kind, bool namesNode) {
        for (QStringList values = call.texts(option); !values.isEmpty();) {
            const auto next = [&] { return values.isEmpty() ? QString() : values.takeFirst(); };
            EditStep step{kind, namesNode ? next() : QString(), next(),
                          kind == EditStep::Kind::Remove ? QString() : next()};
            if (namesNode && step.node.isEmpty())
                quit(Error::Code::BadInput, option + " needs the name of a node.");
            if (kind == EditStep::Kind::SetExpression)
                step.value = domain::jsonText(json::from(step.value));
            choice.edit.push_back(std::move(step));
        }
    };
    add("--set", EditStep::Kind::Set, true);
    add("--set-expression", EditStep::Kind::SetExpression, true);
    add("--unset", EditStep::Kind::Remove, true);
    add("--set-input", EditStep::Kind::Set, false);
    add("--drop-input", EditStep::Kind::Remove, false);
    must(domain::checkEdit(choice.edit));
    return choice;
}

} // namespace belay::cli
