#include "app/cli/output.h"

#include "models/engine/auditexport.h"

#include <QDateTime>

#include <nlohmann/json.hpp>

#include <cwchar>

namespace belay::cli {
namespace {

/// Control characters, and those that break a line or reverse the text after them.
bool actsOnTerminal(QChar character)
{
    const char16_t code = character.unicode();
    return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

QString harmless(QString text)
{
    for (QChar& character : text) {
        if (actsOnTerminal(character))
            character = character.isSpace() ? QChar::Space : QChar::ReplacementCharacter;
    }
    return text;
}

/// JSON must escape only the first 32 control characters.
QByteArray harmlessJson(const Json& value, int indent)
{
    const QString text = QString::fromStdString(json::dump(value, indent));
    QString escaped;
    escaped.reserve(text.size());
    for (const QChar character : text) {
        if (character != '\n' && actsOnTerminal(character))
            escaped += QString("\\u%1").arg(int{character.unicode()}, 4, 16, QChar('0'));
        else
            escaped += character;
    }
    return escaped.toUtf8();
}

int columnsOf(const QString& text)
{
    int columns = 0;
    for (const wchar_t character : text.toStdWString())
        columns += std::abs(wcwidth(character));
    return columns;
}

} // namespace

void printBytes(QByteArrayView bytes)
{
    if (!bytes.isEmpty())
        std::fwrite(bytes.data(), 1, static_cast<size_t>(bytes.size()), stdout);
}

void printLine(const QString& line)
{
    printBytes(harmless(line).toUtf8().append('\n'));
}

void printNotice(const QString& line)
{
    std::fflush(stdout);
    std::fputs(harmless(line).toUtf8().append('\n').constData(), stderr);
}

void printJson(const Json& value, int indent)
{
    printBytes(harmlessJson(value, indent).append('\n'));
}

void JsonList::add(const Json& element)
{
    printBytes(std::exchange(m_isEmpty, false) ? "[\n" : ",\n");
    printBytes(harmlessJson(element, -1));
}

void JsonList::end() const
{
    printBytes(m_isEmpty ? "[]\n" : "\n]\n");
}

void Table::add(QStringList cells)
{
    if (!m_titles.isEmpty())
        add(std::exchange(m_titles, {}));
    m_widths.resize(std::max(m_widths.size(), static_cast<size_t>(cells.size())));
    auto width = m_widths.begin();
    for (QString& cell : cells) {
        cell = harmless(cell);
        *width = std::max(*width, columnsOf(cell));
        ++width;
    }
    m_rows.push_back(std::move(cells));
}

void Table::print()
{
    for (QStringList& cells : std::exchange(m_rows, {})) {
        while (!cells.isEmpty() && cells.last().isEmpty())
            cells.removeLast();
        for (qsizetype i = 0; i + 1 < cells.size(); ++i)
            cells[i] += QString(m_widths[static_cast<size_t>(i)] - columnsOf(cells[i]), ' ');
        printLine(cells.join("  "));
    }
}

QString shortened(const QString& text)
{
    constexpr size_t longest = 32;
    const std::u32string characters = text.toStdU32String();
    return characters.size() <= longest ? text : QString::fromStdU32String(characters.substr(0, longest - 1)) + "…";
}

QString localTime(qint64 millisecondsSince1970)
{
    return millisecondsSince1970 == 0
               ? QString()
               : QDateTime::fromMSecsSinceEpoch(millisecondsSince1970).toString(u"yyyy-MM-dd HH:mm:ss");
}

Json textOrNull(const QString& text)
{
    return text.isEmpty() ? Json() : json::from(text);
}

Json timeOrNull(qint64 millisecondsSince1970)
{
    return millisecondsSince1970 == 0 ? Json() : json::from(engine::isoTime(millisecondsSince1970));
}

} // namespace belay::cli
