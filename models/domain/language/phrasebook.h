#pragma once

#include <QHash>
#include <QString>

#include <vector>

namespace belay::domain {

/// Translates finished English text by finding the templates that it was made from.
///
/// In a template `%1` is text that is kept as it is, `%L1` a number, and `%S1` Belay's own words, which are translated
/// in turn. A template without a letter, such as "%S1, %S2", holds only where all its `%S` are known. One in round
/// brackets is also replaced inside kept text. Letter case, and an underscore for a space, make no difference.
class Phrasebook {
public:
    void add(const QString& source, const QString& translation);

    /// Line by line. Of the ways to read a line as templates, it takes the one that explains the most characters. A
    /// line that is very long, or can be read in very many ways, stays as it is in part or in whole.
    QString translate(const QString& english) const;

    /// Only if the text is one template from its start to its end. Its `%S` are looked up in `parts`.
    QString translateWhole(const QString& english, const Phrasebook& parts) const;

private:
    class Reader;

    struct Gap {
        enum class Kind { Kept, Number, Own } kind = Kind::Kept;
        int number = 0;
    };
    struct Template {
        /// Folded. One more than there are gaps.
        QStringList words;
        std::vector<Gap> gaps;
        QString translation;
        qsizetype length = 0;
        bool isJoiner = false;
    };

    QHash<QString, QString> m_fixed;
    std::vector<Template> m_templates;
    std::vector<std::pair<QString, QString>> m_asides;
};

} // namespace belay::domain
