#include "views/common/windowlanguage.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QSettings>
#include <QThread>
#include <QTranslator>

namespace belay::views {
namespace {

constexpr char languageKey[] = "window/language";
/// In the order of `Language`.
constexpr const char* languageCodes[] = {"en", "zh_CN"};

/// Leaves the workers out: Qt's words for a file's or a database's error are stored, and so stay English.
class QtTranslator : public QTranslator {
public:
    using QTranslator::QTranslator;

    QString translate(const char* context, const char* source, const char* disambiguation, int count) const override
    {
        return QThread::currentThread() == thread() ? QTranslator::translate(context, source, disambiguation, count)
                                                    : QString();
    }
};

} // namespace

std::optional<domain::Language> chosenLanguage()
{
    const auto* found = std::ranges::find(languageCodes, QSettings().value(languageKey).toString());
    if (found == std::end(languageCodes))
        return std::nullopt;
    return static_cast<domain::Language>(found - std::begin(languageCodes));
}

void chooseLanguage(std::optional<domain::Language> language)
{
    QSettings().setValue(languageKey, language ? languageCodes[static_cast<int>(*language)] : "system");
}

void installLanguage(domain::Language language)
{
    domain::useLanguage(language);
    const QLocale locale(languageCodes[static_cast<int>(language)]);
    // Qt's calendars name their months by it, and its fonts pick the Chinese forms of characters.
    if (language != domain::Language::English || QLocale().language() == QLocale::Chinese)
        QLocale::setDefault(locale);
    if (language == domain::Language::English)
        return;
    auto* translator = new QtTranslator(QCoreApplication::instance());
    if (translator->load(locale, "qtbase", "_", QLibraryInfo::path(QLibraryInfo::TranslationsPath)))
        QCoreApplication::installTranslator(translator);
}

QString dateText(const QDateTime& time, const QString& format)
{
    return (domain::currentLanguage() == domain::Language::English ? QLocale::c() : QLocale()).toString(time, format);
}

} // namespace belay::views
