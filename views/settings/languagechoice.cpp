#include "views/settings/languagechoice.h"

#include "views/common/labels.h"
#include "views/common/windowlanguage.h"

#include <QAction>
#include <QHBoxLayout>
#include <QRadioButton>

namespace belay::views {

LanguageChoice::LanguageChoice()
{
    using domain::Language;
    QLabel* restart = plainLabel({}, Look::Muted);
    restart->setObjectName("languageRestart");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(20);
    // A language keeps its own name, so that it is found by someone who cannot read the current one.
    const std::pair<QString, std::optional<Language>> choices[] = {
        {tr("As the system"), std::nullopt}, {"English", Language::English}, {"简体中文", Language::Chinese}};
    for (const auto& choice : choices) {
        auto* button = new QRadioButton(choice.first);
        button->setObjectName(QString("language%1").arg(row->count()));
        button->setChecked(choice.second == chosenLanguage());
        row->addWidget(button);
        addAction(tr("Language: %1").arg(choice.first), button, &QRadioButton::click);
        connect(button, &QRadioButton::clicked, this, [restart, language = choice.second] {
            chooseLanguage(language);
            const bool differs = language.value_or(domain::systemLanguage()) != domain::currentLanguage();
            restart->setText(differs ? tr("It changes when Belay starts again.") : QString());
        });
    }
    row->addWidget(restart, 1);
}

} // namespace belay::views
