#include "models/domain/cases/searchtext.h"

#include <QRegularExpression>

#include <algorithm>

namespace belay::domain {

QString foldForSearch(const QString& text)
{
    if (std::ranges::all_of(text, [](QChar character) { return character.unicode() < 0x80; }))
        return text.toLower();

    // Letters that keyboards of one language write in two ways, and that Unicode does not decompose.
    static const QString variants = "đłøıيىكς’‘";
    static const QString usual = "dloiییکσ''";
    QString folded;
    for (const QChar character : text.normalized(QString::NormalizationForm_KD).toCaseFolded()) {
        if (character.category() == QChar::Mark_NonSpacing || character.category() == QChar::Other_Format)
            continue;
        if (character.isDigit())
            folded += QChar('0' + character.digitValue());
        else if (character == u'ß')
            folded += "ss";
        else if (const qsizetype variant = character.unicode() < 0x80 ? -1 : variants.indexOf(character); variant >= 0)
            folded += usual[variant];
        else
            folded += character;
    }
    return folded;
}

QStringList searchTerms(const QString& query)
{
    static const QRegularExpression term("[\"“]([^\"”]+)|([^\\s\"“”]+)");
    QStringList terms;
    const QString folded = foldForSearch(query).simplified();
    for (qsizetype offset = 0;;) {
        const QRegularExpressionMatch match = term.match(folded, offset);
        if (!match.hasMatch())
            return terms;
        terms << match.captured(match.lastCapturedIndex());
        // Steps over the closing quote, or the space.
        offset = match.capturedEnd() + 1;
    }
}

} // namespace belay::domain
