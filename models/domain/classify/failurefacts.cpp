#include "models/domain/classify/failurefacts.h"

#include "models/domain/classify/reading.h"

#include <nlohmann/json.hpp>

namespace belay::domain {
namespace {

constexpr size_t maxContextKeys = 50;

QString factText(const Json& value)
{
    const QString text = value.is_structured() ? QString::fromStdString(json::dump(value)) : json::text(value);
    return value.empty() ? QString() : text.left(maxFactLength);
}

void addDetail(FailureFacts& facts, const Json& value)
{
    if (facts.details.size() == maxDetails)
        return;
    const QString detail = factText(value);
    if (!detail.isEmpty() && !facts.details.contains(detail))
        facts.details << detail;
}

} // namespace

FailureFacts readFailureFacts(const Json& error, const QString& failedNodeType)
{
    const QString ownType = json::text(json::at(error, "node", "type"));
    const QString nodeType = ownType.isEmpty() ? failedNodeType : ownType;

    // `errorResponse` is a sub-workflow's own error, or else what the service answered.
    const Json& response = json::at(error, "errorResponse");
    const bool fromSubWorkflow = error.contains("executionId") || response.contains("node");
    if (fromSubWorkflow && response.contains("message"))
        return readFailureFacts(response, nodeType);

    FailureFacts facts{.nodeType = nodeType,
                       .name = factText(json::at(error, "name")),
                       .message = factText(error.is_string() ? error : json::at(error, "message")),
                       .description = factText(json::at(error, "description")),
                       .httpCode = factText(json::at(error, "httpCode")),
                       .declaredCause = factText(json::at(error, "failure", "cause"))};
    if (facts.httpCode.isEmpty())
        facts.httpCode = factText(json::at(response, "httpCode"));

    for (const Json& message : json::elements(json::at(error, "messages")))
        addDetail(facts, message);
    addDetail(facts, json::at(error, "context", "data"));
    addDetail(facts, json::at(error, "cause", "message"));
    // Without these keys it is the body itself; with them, the rest can hold the request.
    if (response.contains("options") || response.contains("request") || response.contains("config")) {
        addDetail(facts, json::at(response, "message"));
        addDetail(facts, json::at(response, "error"));
    } else {
        addDetail(facts, response);
    }

    const auto context = json::members(json::at(error, "context"));
    for (const auto& member : context.first(std::min(context.size(), maxContextKeys)))
        facts.contextKeys << QString::fromStdString(member.first);
    return facts;
}

} // namespace belay::domain
