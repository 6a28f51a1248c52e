#pragma once

#include "models/domain/redact/redactor.h"

#include <QRandomGenerator>
#include <QRegularExpression>

namespace belay::test {

inline const domain::Redactor& builtInRedactor()
{
    static const domain::Redactor redactor = domain::Redactor::create(json::null()).value();
    return redactor;
}

inline QString redacted(const QString& text)
{
    return builtInRedactor().redact(text).text();
}

inline QString generated(QRandomGenerator& random, int length, QStringView alphabet = {})
{
    if (alphabet.isEmpty())
        alphabet = u"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    QString text;
    while (text.size() < length)
        text += alphabet[random.bounded(static_cast<int>(alphabet.size()))];
    return text;
}

/// Makes up what `<r20>` (letters and digits), `<h32>` (hex), `<U16>` (capitals) and `<d8>` (digits) stand for, so that
/// no source file holds what looks like a live key.
inline QString filled(QString text, QRandomGenerator& random)
{
    static const QRegularExpression hole("<([rhUd])(\\d+)>");
    static const QHash<QString, QString> alphabets{
        {"h", "0123456789abcdef"}, {"U", "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"}, {"d", "123456789"}};
    for (auto match = hole.match(text); match.hasMatch(); match = hole.match(text))
        text.replace(match.capturedStart(), match.capturedLength(),
                     generated(random, match.captured(2).toInt(), alphabets.value(match.captured(1))));
    return text;
}

} // namespace belay::test
