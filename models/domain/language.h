#pragma once

#include <QStringList>

// Below `tables`, Belay speaks English whatever the locale, since its sentences are stored, hashed and compared. They
// are translated at the last moment, where the window shows them or an alert is worded.
namespace belay::domain {

enum class Language { English, Chinese };

/// The first of the user's languages, as `QLocale::uiLanguages` lists them, that Belay speaks; else English.
Language languageAmong(const QStringList& wanted);
Language systemLanguage();

/// For `tr` and the functions below. It takes an application object, and no other thread may be translating.
void useLanguage(Language language);
Language currentLanguage();

/// Belay's own sentences, or a name such as "rate_limit", in the current language. The names and messages that they
/// quote stay as they are, and so does what `resources/translations/sentences.txt` has no template for. Any thread.
QString translated(const QString& english);

/// A failure's message, which is n8n's and stays as it is, unless it is one of Belay's own in `headlines.txt`.
QString translatedHeadline(const QString& message);

} // namespace belay::domain
