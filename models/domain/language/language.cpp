#include "models/domain/language.h"

#include "models/domain/language/phrasebook.h"

#include <QCache>
#include <QCoreApplication>
#include <QFile>
#include <QLocale>
#include <QTranslator>

#include <memory>
#include <mutex>

namespace belay::domain {
namespace {

/// The catalogue of a language other than English.
class Translation {
public:
    explicit Translation(const QString& locale)
    {
        if (!m_translator.load(":/translations/belay_" + locale))
            qFatal("The translation was not built in.");
        QCoreApplication::installTranslator(&m_translator);
        m_sentences = bookOf("sentences");
        m_headlines = bookOf("headlines");
    }

    QString sentences(const QString& english)
    {
        constexpr qsizetype overhead = 50;
        const std::scoped_lock lock(m_mutex);
        if (const QString* known = m_recent.object(english))
            return *known;
        QString text = m_sentences.translate(english);
        m_recent.insert(english, new QString(text), english.size() + overhead);
        return text;
    }

    QString headline(const QString& message) const { return m_headlines.translateWhole(message, m_sentences); }

private:
    /// A translator cannot list its texts, so the templates are built in beside it.
    Phrasebook bookOf(const QString& name) const
    {
        QFile file(":/translations/" + name + ".txt");
        file.open(QIODevice::ReadOnly);
        Phrasebook book;
        for (const QByteArray& line : file.readAll().split('\n')) {
            // A comment has no translation.
            if (const QString text = m_translator.translate(qPrintable(name), line.constData()); !text.isEmpty())
                book.add(QString::fromUtf8(line), text);
        }
        return book;
    }

    QTranslator m_translator;
    Phrasebook m_sentences;
    Phrasebook m_headlines;
    std::mutex m_mutex;
    QCache<QString, QString> m_recent{500'000};
};

/// Null for English, which so loads nothing.
std::unique_ptr<Translation> currentTranslation;

} // namespace

Language languageAmong(const QStringList& wanted)
{
    bool readsTraditional = false;
    for (const QString& name : wanted) {
        const QLocale locale(name);
        if (locale.language() == QLocale::English)
            break;
        if (locale.language() != QLocale::Chinese)
            continue;
        // Qt may shorten zh-TW to a bare "zh" further down the list, which is no wish for Simplified.
        if (locale.script() == QLocale::SimplifiedHanScript && (name != "zh" || !readsTraditional))
            return Language::Chinese;
        readsTraditional = true;
    }
    return Language::English;
}

Language systemLanguage()
{
    return languageAmong(QLocale::system().uiLanguages());
}

void useLanguage(Language language)
{
    currentTranslation = language == Language::Chinese ? std::make_unique<Translation>("zh_CN") : nullptr;
}

Language currentLanguage()
{
    return currentTranslation ? Language::Chinese : Language::English;
}

QString translated(const QString& english)
{
    return currentTranslation ? currentTranslation->sentences(english) : english;
}

QString translatedHeadline(const QString& message)
{
    return currentTranslation ? currentTranslation->headline(message) : message;
}

} // namespace belay::domain
