#include "models/domain/language/phrasebook.h"

#include <QRegularExpression>

#include <algorithm>
#include <map>

namespace belay::domain {
namespace {

constexpr qsizetype longestPhrase = 4000;
constexpr int mostPhraseSteps = 3000;

const QRegularExpression& gapPattern()
{
    static const QRegularExpression pattern("%([SL]?)([1-9])");
    return pattern;
}

/// Keeps each character's place.
QString foldedPhrase(QString text)
{
    for (QChar& character : text)
        character = character == '_' ? QChar(' ') : character.toLower();
    return text;
}

bool isFigure(QStringView text)
{
    return !text.isEmpty() && text.front().isDigit() && text.back().isDigit() &&
           std::ranges::all_of(text, [](QChar each) { return each.isDigit() || each == ',' || each == '.'; });
}

/// Chinese has no space between its characters, nor beside its punctuation.
void appendClosely(QString& text, QStringView more)
{
    const auto isHan = [](QChar each) { return each.script() == QChar::Script_Han; };
    const auto isMark = [](QChar each) { return each.unicode() >= 0x3000 && each.isPunct(); };
    const auto touch = [&](QChar left, QChar right) {
        return (isHan(left) && isHan(right)) || isMark(left) || isMark(right);
    };
    if (text.size() > 1 && text.back() == ' ' && !more.isEmpty() && touch(text[text.size() - 2], more.front()))
        text.chop(1);
    else if (!text.isEmpty() && more.size() > 1 && more.front() == ' ' && touch(text.back(), more[1]))
        more = more.sliced(1);
    text += more;
}

} // namespace

/// Reads one line, and remembers each part of it that it has read.
class Phrasebook::Reader {
public:
    struct Span {
        qsizetype from = 0;
        qsizetype to = 0;
        auto operator<=>(const Span&) const = default;
    };
    struct Reading {
        QString text;
        /// How many characters the templates account for.
        qsizetype explained = 0;
        /// It ends in a quotation, such as n8n's message, in which no further sentence is Belay's.
        bool endsInQuote = false;
        /// Its last sentence or part does, so what follows a comma or a dot is still quoted.
        bool trailsInQuote = false;
    };

    Reader(const Phrasebook& book, const QString& line) : m_book(book), m_line(line), m_folded(foldedPhrase(line)) {}

    Reading read(Span span)
    {
        if (const auto known = m_known.find(span); known != m_known.end())
            return known->second;
        Reading best = whole(m_book, span);
        if (!best.endsInQuote && folded(span).endsWith('.')) {
            // A tie means that a gap took the full stop, which a translation may move into the sentence.
            if (Reading bare = whole(m_book, {span.from, span.to - 1});
                bare.explained > 0 && bare.explained >= best.explained)
                best = {bare.text + m_book.m_fixed.value(".", "."), bare.explained, bare.endsInQuote,
                        bare.trailsInQuote};
        }
        for (qsizetype end = m_folded.indexOf(u". ", span.from);
             !best.endsInQuote && end >= 0 && end + 2 < span.to && takeStep(); end = m_folded.indexOf(u". ", end + 1)) {
            Reading first = read({span.from, end + 1});
            if (first.endsInQuote)
                break;
            const Reading rest = read({end + 2, span.to});
            if (first.explained + rest.explained > best.explained) {
                appendClosely(first.text, QString(' ' + rest.text));
                best = {first.text, first.explained + rest.explained, false, rest.trailsInQuote};
            }
        }
        return m_known[span] = best;
    }

    Reading whole(const Phrasebook& book, Span span)
    {
        const QStringView text = folded(span);
        if (const auto fixed = book.m_fixed.constFind(text.toString()); fixed != book.m_fixed.cend())
            return {*fixed, text.size()};
        Reading best{m_line.sliced(span.from, text.size())};
        if (!takeStep())
            return best;
        for (const Template& each : book.m_templates) {
            if (each.length > text.size() || !text.startsWith(each.words.front()) || !text.endsWith(each.words.back()))
                continue;
            std::vector<Span> gaps;
            fit(each, {span.from + each.words.front().size(), span.to - each.words.back().size()}, gaps, best);
        }
        return best;
    }

private:
    QStringView folded(Span span) const { return QStringView(m_folded).sliced(span.from, span.to - span.from); }

    bool takeStep() { return ++m_steps <= mostPhraseSteps; }

    /// Tries each way to share `rest` among the gaps that are still open.
    void fit(const Template& pattern, Span rest, std::vector<Span>& gaps, Reading& best)
    {
        const size_t place = gaps.size();
        const auto takes = [&](Span span) {
            return span.to > span.from && (pattern.gaps[place].kind != Gap::Kind::Number || isFigure(folded(span)));
        };
        if (place + 1 == pattern.gaps.size()) {
            if (!takes(rest))
                return;
            gaps.push_back(rest);
            // A quotation outweighs whatever else could be read into it.
            if (Reading reading = fill(pattern, gaps);
                std::pair(reading.endsInQuote, reading.explained) > std::pair(best.endsInQuote, best.explained))
                best = std::move(reading);
            gaps.pop_back();
            return;
        }
        const QString& next = pattern.words[static_cast<qsizetype>(place) + 1];
        const QStringView text = folded(rest);
        for (qsizetype at = text.indexOf(next); at >= 0; at = text.indexOf(next, at + 1)) {
            if (!takes({rest.from, rest.from + at}))
                continue;
            if (!takeStep())
                return;
            gaps.push_back({rest.from, rest.from + at});
            fit(pattern, {rest.from + at + next.size(), rest.to}, gaps, best);
            gaps.pop_back();
        }
    }

    Reading fill(const Template& pattern, const std::vector<Span>& spans)
    {
        Reading made{.explained = pattern.length,
                     .endsInQuote = !pattern.isJoiner && pattern.gaps.back().kind == Gap::Kind::Kept &&
                                    pattern.words.back().isEmpty() &&
                                    pattern.words[pattern.words.size() - 2].endsWith(u": ")};
        std::map<int, Reading> parts;
        for (size_t place = 0; place < spans.size(); ++place) {
            const bool isOwn = pattern.gaps[place].kind == Gap::Kind::Own;
            const Reading& part = parts[pattern.gaps[place].number] = isOwn ? read(spans[place]) : kept(spans[place]);
            const bool isLast = place + 1 == spans.size();
            if (isOwn && pattern.isJoiner && (part.explained == 0 || (part.trailsInQuote && !isLast)))
                return {};
            made.trailsInQuote = made.endsInQuote || (part.trailsInQuote && pattern.words.back().isEmpty());
            made.explained += part.explained;
        }
        qsizetype done = 0;
        bool followsOwn = false;
        const auto add = [&](QStringView text, bool isClose) {
            if (isClose)
                appendClosely(made.text, text);
            else
                made.text += text;
        };
        for (const QRegularExpressionMatch& gap : gapPattern().globalMatch(pattern.translation)) {
            add(QStringView(pattern.translation).sliced(done, gap.capturedStart() - done), followsOwn);
            followsOwn = gap.capturedView(1) == u"S";
            add(parts[gap.capturedView(2).toInt()].text, followsOwn);
            done = gap.capturedEnd();
        }
        add(QStringView(pattern.translation).sliced(done), followsOwn);
        return made;
    }

    Reading kept(Span span) const
    {
        QString text = m_line.sliced(span.from, span.to - span.from);
        for (const auto& [aside, translation] : m_book.m_asides)
            text.replace(aside, translation);
        return {text};
    }

    const Phrasebook& m_book;
    QString m_line;
    QString m_folded;
    std::map<Span, Reading> m_known;
    int m_steps = 0;
};

void Phrasebook::add(const QString& source, const QString& translation)
{
    Template made{.translation = translation};
    qsizetype done = 0;
    for (const QRegularExpressionMatch& gap : gapPattern().globalMatch(source)) {
        const QStringView mark = gap.capturedView(1);
        const Gap::Kind kind = mark.isEmpty() ? Gap::Kind::Kept : mark == u"L" ? Gap::Kind::Number : Gap::Kind::Own;
        made.words << foldedPhrase(source.sliced(done, gap.capturedStart() - done));
        made.gaps.push_back({kind, gap.capturedView(2).toInt()});
        done = gap.capturedEnd();
    }
    made.words << foldedPhrase(source.sliced(done));
    if (made.gaps.empty()) {
        m_fixed.insert(made.words.front(), translation);
        if (source.startsWith('('))
            m_asides.emplace_back(source, translation);
        return;
    }
    const QString words = made.words.join(QString());
    made.length = words.size();
    made.isJoiner = std::ranges::none_of(words, [](QChar each) { return each.isLetter(); });
    m_templates.push_back(std::move(made));
}

QString Phrasebook::translate(const QString& english) const
{
    QStringList lines = english.split('\n');
    for (QString& line : lines) {
        if (line.size() <= longestPhrase)
            line = Reader(*this, line).read({0, line.size()}).text;
    }
    return lines.join('\n');
}

QString Phrasebook::translateWhole(const QString& english, const Phrasebook& parts) const
{
    return english.size() > longestPhrase ? english : Reader(parts, english).whole(*this, {0, english.size()}).text;
}

} // namespace belay::domain
