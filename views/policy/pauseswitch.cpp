#include "views/policy/pauseswitch.h"

#include "models/engine/policy/policycommands.h"
#include "models/store/policies.h"
#include "models/tables/caseactions.h"
#include "views/case/reasondialog.h"
#include "views/common/labels.h"
#include "views/common/parts.h"

#include <QPushButton>

namespace belay::views {

PauseSwitch::PauseSwitch(tables::Session& session, QWidget* window)
    : QAction(tr("Pause automatic action…"), window), m_session(session), m_window(window),
      m_reader(
          session, tables::Lane::Quick, this,
          [](store::Store& store, const std::stop_token&) { return store.read(store::pausedBy); },
          [this](const Result<QString>& person) { take(person); })
{
    setObjectName("pause");
    setEnabled(false);
    connect(this, &QAction::triggered, this, [this] { ask({}, {}); });
    connect(&session, &tables::Session::changed, this, [this] { m_reader.load(); });
    m_reader.load();
}

void PauseSwitch::take(const Result<QString>& person)
{
    m_pausedBy = person.value_or(m_pausedBy);
    const bool isPaused = !m_pausedBy.isEmpty();
    const QString whyNot = tables::whyNotInRole(m_session, isPaused ? engine::roleToResume : engine::roleToPause);
    setText(isPaused ? tr("Resume automatic action…") : tr("Pause automatic action…"));
    setStatusTip(isPaused ? tr("Automatic action paused by %1").arg(isolated(m_pausedBy)) : QString());
    setToolTip(whyNot);
    setEnabled(whyNot.isEmpty());
}

void PauseSwitch::ask(const QString& reason, const QString& refusal)
{
    const bool pauses = m_pausedBy.isEmpty();
    auto* dialog = new ReasonDialog(
        {.title = pauses ? tr("Pause automatic action") : tr("Resume automatic action"),
         .subject = tr("On every instance, for everyone"),
         .explanation = pauses ? tr("No retry, fallback or rerun starts until someone resumes. Failures still arrive, "
                                    "and people can still replay them.")
                               : tr("The policy acts again, also on the retries that have come due meanwhile."),
         .warnings = refusal.isEmpty() ? QStringList() : QStringList(refusal),
         .confirm = pauses ? tr("Pause") : tr("Resume"),
         .isReasonOptional = true},
        reason, m_window);
    connect(dialog, &ReasonDialog::answered, this, [this, pauses](const QString& why) {
        m_session.run(
            tables::Lane::Command, this,
            [pauses, why](store::Store& store, const std::stop_token&) {
                return engine::setPaused(store, pauses, why);
            },
            [this, why](const Result<>& done) {
                if (!done)
                    ask(why, done.error().message);
            });
    });
    dialog->open();
}

QPushButton* PauseSwitch::newButton()
{
    QPushButton* button = namedButton({}, "pauseButton");
    const auto follow = [this, button] {
        button->setText(m_pausedBy.isEmpty() ? tr("Pause all…") : tr("Paused · Resume…"));
        button->setAccessibleName(text());
        button->setToolTip(plainToolTip(toolTip()));
        button->setEnabled(isEnabled());
        setTone(button, m_pausedBy.isEmpty() ? Tone::Neutral : Tone::Warning);
    };
    follow();
    connect(this, &QAction::changed, button, follow);
    connect(button, &QPushButton::clicked, this, &QAction::trigger);
    return button;
}

QPushButton* PauseSwitch::newSign()
{
    QPushButton* sign = namedButton({}, "pauseSign", Look::Link);
    setTone(sign, Tone::Warning);
    sign->hide();
    connect(this, &QAction::changed, sign, [this, sign] {
        sign->setText(glyphFor(Tone::Warning) + ' ' + withoutMnemonics(statusTip()));
        sign->setToolTip(plainToolTip(toolTip()));
        sign->setVisible(!m_pausedBy.isEmpty());
    });
    connect(sign, &QPushButton::clicked, this, &QAction::trigger);
    return sign;
}

} // namespace belay::views
