#include "models/tables/draft.h"

#include "models/domain/edit/diff.h"

#include <QObject>

#include <nlohmann/json.hpp>

namespace belay::tables::draft {
namespace {

using Kind = domain::EditStep::Kind;

/// No parsed document has a binary value, so a draft is free to use them.
Json marked(Type type, const QString& text)
{
    const QByteArray bytes = text.toUtf8();
    return Json::binary({bytes.begin(), bytes.end()}, static_cast<std::uint64_t>(type));
}

template <typename Convert>
Json mapped(const Json& container, Convert convert)
{
    Json::object_t object;
    Json::array_t list;
    for (const auto& [key, value] : json::members(container)) {
        if (typeOf(value) != Type::Removed)
            object.emplace_back(key, convert(value));
    }
    for (const Json& value : json::elements(container)) {
        if (typeOf(value) != Type::Removed)
            list.push_back(convert(value));
    }
    return container.is_object() ? Json(std::move(object)) : Json(std::move(list));
}

class StepWriter {
public:
    explicit StepWriter(QString node) : m_node(std::move(node)) {}
    Steps take() { return std::move(m_steps); }

    void compare(const QString& start, const Json& shown, const Json& typed)
    {
        domain::forEachDifference(shown, typed, [&](const QString& rest, const Json* before, const Json* after) {
            const QString pointer = start + rest;
            if (!after || typeOf(*after) == Type::Removed) {
                if (before)
                    m_steps.edit.push_back({Kind::Remove, m_node, pointer});
            } else if (before && before->is_array() && after->is_array() && after->size() > before->size()) {
                for (size_t index = 0; index < before->size(); ++index)
                    compare(pointer + '/' + QString::number(index), (*before)[index], (*after)[index]);
                append(pointer, *after, before->size());
            } else {
                set(pointer, *after);
            }
        });
    }

private:
    void set(const QString& pointer, const Json& value)
    {
        if (typeOf(value) != Type::Expression)
            m_steps.edit.push_back({Kind::Set, m_node, pointer, domain::jsonText(plain(value))});
        setMarked(pointer, value);
    }

    void append(const QString& pointer, const Json& list, size_t first)
    {
        for (size_t index = first; const Json& value : json::elements(list).subspan(first)) {
            if (typeOf(value) == Type::Removed)
                continue;
            m_steps.edit.push_back({Kind::Set, m_node, pointer + "/-", domain::jsonText(plain(value))});
            setMarked(pointer + '/' + QString::number(index++), value);
        }
    }

    /// For what plain JSON cannot say, at the places that it has once the gaps are closed.
    void setMarked(const QString& pointer, const Json& value)
    {
        if (typeOf(value) == Type::Expression) {
            m_steps.edit.push_back({Kind::SetExpression, m_node, pointer, domain::jsonText(plain(value))});
        } else if (typeOf(value) == Type::Number && !value.is_number() && m_steps.problem.isEmpty()) {
            const QString subject = m_node.isEmpty() ? QObject::tr("the input") : m_node;
            m_steps.problem = QObject::tr("In %1, “%2”: %3").arg(subject, pointer, numberFault(textOf(value)));
        }
        for (const auto& [key, member] : json::members(value))
            setMarked(pointer + domain::pointerStep(key), member);
        for (size_t index = 0; const Json& element : json::elements(value)) {
            if (typeOf(element) != Type::Removed)
                setMarked(pointer + '/' + QString::number(index++), element);
        }
    }

    QString m_node;
    Steps m_steps;
};

} // namespace

Type typeOf(const Json& value)
{
    if (value.is_binary())
        return static_cast<Type>(value.get_binary().subtype());
    if (value.is_structured())
        return value.is_object() ? Type::Object : Type::List;
    if (value.is_string() || value.is_number())
        return value.is_string() ? Type::Text : Type::Number;
    return value.is_boolean() ? Type::Boolean : Type::Null;
}

QString textOf(const Json& value)
{
    if (!value.is_binary())
        return json::text(value);
    return QString::fromStdString({value.get_binary().begin(), value.get_binary().end()});
}

Json make(Type type, const QString& text)
{
    switch (type) {
    case Type::Text:
        return json::from(text);
    case Type::Number:
        return numberFault(text).isEmpty() ? *json::parse(text.toStdString()) : marked(type, text);
    case Type::Boolean:
        return text == "true";
    case Type::Null:
        return nullptr;
    case Type::Object:
        return Json::object();
    case Type::List:
        return Json::array();
    case Type::Expression:
        return marked(type, text.startsWith('=') ? text : '=' + text);
    case Type::Removed:
        break;
    }
    return marked(type, {});
}

Json converted(const Json& value, Type type)
{
    if (typeOf(value) == type)
        return value;
    // The "=" only tells n8n what it is.
    const QString text = textOf(value).mid(typeOf(value) == Type::Expression ? 1 : 0);
    return make(type, type == Type::Number && text.isEmpty() ? "0" : text);
}

QString numberFault(const QString& text)
{
    if (!json::parse(text.toStdString()).value_or(Json()).is_number())
        return QObject::tr("This is not a number such as 12 or -0.5.");
    if (!domain::checkEdit({{.value = text}}))
        return QObject::tr("n8n would round this number. Give it as text.");
    return {};
}

Json fromParameters(const Json& parameters)
{
    if (parameters.is_structured())
        return mapped(parameters, fromParameters);
    const bool isExpression = parameters.is_string() && parameters.get_ref<const std::string&>().starts_with('=');
    return isExpression ? make(Type::Expression, json::text(parameters)) : parameters;
}

Json plain(const Json& value)
{
    if (value.is_structured())
        return mapped(value, plain);
    if (!value.is_binary())
        return value;
    return typeOf(value) == Type::Removed ? Json() : json::from(textOf(value));
}

const Json* member(const Json* object, std::string_view key)
{
    const Json* found = object ? &json::at(*object, key) : nullptr;
    return found == &json::null() ? nullptr : found;
}

const Json* element(const Json* list, size_t index)
{
    return list && index < json::elements(*list).size() ? &(*list)[index] : nullptr;
}

Steps stepsBetween(const QString& node, const QString& pointer, const Json& shown, const Json& typed)
{
    StepWriter writer(node);
    writer.compare(pointer, shown, typed);
    return writer.take();
}

} // namespace belay::tables::draft
