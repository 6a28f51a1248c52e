#include "models/domain/json.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace belay::json {
namespace {

/// Builds the tree in linear time. The library's own builder searches an ordered object for each key it adds.
class Builder final : public nlohmann::json_sax<Json> {
public:
    Json takeRoot() { return std::move(m_values.front()); }
    size_t errorOffset() const { return m_errorOffset; }

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t&) override { return add(value); }
    bool string(string_t& value) override { return add(value); }
    bool binary(binary_t&) override { return false; }
    bool start_object(size_t) override { return open(); }
    bool start_array(size_t) override { return open(); }

    bool key(string_t& name) override
    {
        if (m_skippedDepth == 0)
            m_keys.push_back(name);
        return true;
    }

    bool end_object() override
    {
        return close([this](std::span<Json> values) {
            Json::object_t object;
            object.reserve(values.size());
            const size_t firstKey = m_keys.size() - values.size();
            for (size_t i = 0; i < values.size(); ++i)
                object.emplace_back(std::move(m_keys[firstKey + i]), std::move(values[i]));
            m_keys.resize(firstKey);
            return Json(std::move(object));
        });
    }

    bool end_array() override
    {
        return close([](std::span<Json> values) {
            return Json(Json::array_t(std::make_move_iterator(values.begin()), std::make_move_iterator(values.end())));
        });
    }

    bool parse_error(size_t offset, const std::string&, const Json::exception&) override
    {
        m_errorOffset = offset;
        return false;
    }

private:
    template <typename Value>
    bool add(Value&& value)
    {
        if (m_skippedDepth == 0)
            m_values.emplace_back(std::forward<Value>(value));
        return true;
    }

    bool open()
    {
        if (m_starts.size() == maxDepth)
            ++m_skippedDepth;
        else
            m_starts.push_back(m_values.size());
        return true;
    }

    template <typename Gather>
    bool close(Gather gather)
    {
        if (m_skippedDepth > 0)
            return --m_skippedDepth > 0 || add("[left out: nested more than " + std::to_string(maxDepth) + " deep]");
        Json container = gather(std::span(m_values).subspan(m_starts.back()));
        m_values.resize(m_starts.back());
        m_starts.pop_back();
        return add(std::move(container));
    }

    std::vector<Json> m_values;
    std::vector<std::string> m_keys;
    std::vector<size_t> m_starts;
    size_t m_skippedDepth = 0;
    size_t m_errorOffset = 0;
};

unsigned escapedUnit(std::string_view text, size_t offset)
{
    unsigned unit = 0;
    if (offset + 6 <= text.size() && text.substr(offset, 2) == "\\u")
        std::from_chars(text.data() + offset + 2, text.data() + offset + 6, unit, 16);
    return unit;
}

/// A copy with U+FFFD for each lone surrogate escape; empty when there is none.
std::string repairSurrogates(std::string_view text)
{
    std::string repaired;
    for (size_t i = text.find('\\'); i != std::string_view::npos; i = text.find('\\', i + 2)) {
        const unsigned unit = escapedUnit(text, i);
        if (QChar::isHighSurrogate(unit) && QChar::isLowSurrogate(escapedUnit(text, i + 6))) {
            i += 6;
        } else if (QChar::isSurrogate(unit)) {
            if (repaired.empty())
                repaired = text;
            repaired.replace(i + 2, 4, "fffd");
        }
    }
    return repaired;
}

} // namespace

Result<Json> parse(std::string_view text)
{
    const std::string repaired = repairSurrogates(text);
    Builder builder;
    if (Json::sax_parse(repaired.empty() ? text : repaired, &builder))
        return builder.takeRoot();

    if (builder.errorOffset() > text.size())
        return fail(Error::Code::BadInput,
                    text.empty() ? "not JSON: it is empty" : "not valid JSON: it ends too early");
    const std::string_view before = text.substr(0, builder.errorOffset() - 1);
    const auto line = std::ranges::count(before, '\n') + 1;
    const size_t column = before.size() - before.rfind('\n');
    return fail(Error::Code::BadInput, QString("not valid JSON at line %1, column %2").arg(line).arg(column));
}

std::string dump(const Json& value, int indent)
{
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

const Json& null()
{
    static const Json value;
    return value;
}

const Json& at(const Json& value, std::string_view key)
{
    for (const auto& [name, member] : members(value)) {
        if (name == key)
            return member;
    }
    return null();
}

const Json& element(const Json& array, size_t index)
{
    const auto all = elements(array);
    return index < all.size() ? all[index] : null();
}

std::span<const Json> elements(const Json& array)
{
    if (!array.is_array())
        return {};
    return array.get_ref<const Json::array_t&>();
}

std::span<const std::pair<const std::string, Json>> members(const Json& object)
{
    if (!object.is_object())
        return {};
    return object.get_ref<const Json::object_t&>();
}

QString text(const Json& value)
{
    if (value.is_string())
        return QString::fromStdString(value.get_ref<const std::string&>());
    return value.is_number() || value.is_boolean() ? QString::fromStdString(dump(value)) : QString();
}

QStringList texts(const Json& array)
{
    QStringList list;
    for (const Json& value : elements(array))
        list << text(value);
    return list;
}

qint64 integer(const Json& value)
{
    if (value.is_number_float())
        return std::abs(value.get<double>()) < 9e18 ? static_cast<qint64>(value.get<double>()) : 0;
    return value.is_number() ? value.get<qint64>() : text(value).toLongLong();
}

bool isTrue(const Json& value)
{
    return value.is_boolean() && value.get<bool>();
}

Json from(const QString& text)
{
    return text.toStdString();
}

Json from(const QStringList& texts)
{
    Json list = Json::array();
    for (const QString& text : texts)
        list.push_back(from(text));
    return list;
}

} // namespace belay::json
