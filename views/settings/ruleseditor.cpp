#include "views/settings/ruleseditor.h"

#include "models/engine/rulecommands.h"
#include "models/store/settings.h"
#include "views/common/labels.h"
#include "views/common/parts.h"

#include <QGridLayout>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTimer>

namespace belay::views {
namespace {

constexpr char emptyRules[] = "{\n  \"errors\": [],\n  \"effects\": [],\n  \"redaction\": []\n}\n";

QPlainTextEdit* textBox(const QString& objectName, const QString& accessibleName, int lines)
{
    auto* box = new QPlainTextEdit;
    box->setObjectName(objectName);
    box->setAccessibleName(accessibleName);
    box->setFont(font(TextStyle::Mono));
    box->setTabChangesFocus(true);
    box->setFixedHeight(lines * box->fontMetrics().lineSpacing() + 22);
    return box;
}

} // namespace

RulesEditor::RulesEditor(tables::Session& session)
    : m_session(session), m_rules(textBox("rules", tr("Your rules, as JSON"), 10)),
      m_sample(textBox("sample", tr("Text to try redaction on"), 3)),
      m_redacted(textBox("redactedSample", tr("The text as Belay would keep it"), 3)),
      m_notice(new Notice("rulesNotice")), m_conflict(new Notice("rulesConflict")),
      m_revert(namedButton(tr("Revert"), "revertRules")),
      m_save(namedButton(tr("Save rules"), "saveRules", Look::Primary)), m_pause(new QTimer(this))
{
    m_sample->setPlaceholderText(tr("Paste some text. It is not stored."));
    m_redacted->setReadOnly(true);
    QLabel* place = plainLabel({}, Look::Muted);
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(8);
    buttons->addWidget(place, 1);
    buttons->addWidget(m_revert);
    buttons->addWidget(m_save);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(8);
    grid->addWidget(m_rules, 0, 0, 1, 2);
    grid->addLayout(buttons, 1, 0, 1, 2);
    grid->addWidget(m_notice, 2, 0, 1, 2);
    grid->addWidget(m_conflict, 3, 0, 1, 2);
    grid->addWidget(plainLabel(tr("Try redaction, with the rules as typed"), Look::Caption), 4, 0);
    grid->addWidget(plainLabel(tr("What Belay would keep"), Look::Caption), 4, 1);
    grid->addWidget(m_sample, 5, 0);
    grid->addWidget(m_redacted, 5, 1);

    m_pause->setSingleShot(true);
    m_pause->setInterval(250);
    connect(m_pause, &QTimer::timeout, this, &RulesEditor::check);
    for (QPlainTextEdit* box : {m_rules, m_sample})
        connect(box, &QPlainTextEdit::textChanged, m_pause, qOverload<>(&QTimer::start));
    connect(m_rules, &QPlainTextEdit::textChanged, this, &RulesEditor::updateButtons);
    connect(m_rules, &QPlainTextEdit::cursorPositionChanged, this, [this, place] {
        const QTextCursor cursor = m_rules->textCursor();
        place->setText(tr("Line %1, column %2").arg(cursor.blockNumber() + 1).arg(cursor.positionInBlock() + 1));
    });
    connect(m_revert, &QPushButton::clicked, this, [this] { m_rules->setPlainText(m_saved); });
    connect(m_save, &QPushButton::clicked, this, &RulesEditor::save);
    connect(&session, &tables::Session::changed, this, &RulesEditor::load);
    // Until the saved rules are here, a save would replace them unseen.
    setEnabled(false);
}

void RulesEditor::showEvent(QShowEvent*)
{
    load();
}

void RulesEditor::load()
{
    if (!isVisible())
        return;
    m_session.run(
        tables::Lane::Quick, this,
        [](store::Store& store, const std::stop_token&) { return store.read(store::userRules); },
        [this](const Result<QString>& stored) {
            if (!stored) {
                m_notice->showMessage(Tone::Danger, stored.error().message);
                return;
            }
            setEnabled(true);
            const QString typed = m_rules->toPlainText();
            const QString before = std::exchange(m_saved, stored->isEmpty() ? emptyRules : *stored);
            if (before == m_saved || typed == m_saved)
                updateButtons();
            else if (typed == before)
                m_rules->setPlainText(m_saved);
            else
                m_conflict->showMessage(Tone::Warning, tr("The saved rules have changed meanwhile. Revert shows them; "
                                                          "saving replaces them."));
        });
}

void RulesEditor::check()
{
    m_checkJob.cancel();
    m_checkJob = m_session.run(
        tables::Lane::Heavy, this,
        [document = m_rules->toPlainText(), sample = m_sample->toPlainText()](store::Store&, const std::stop_token&) {
            return domain::Rules::create(document).map(
                [&](const domain::Rules& rules) { return rules.redactor.redact(sample).text(); });
        },
        [this](const Result<QString>& redacted) {
            m_notice->showMessage(Tone::Danger, redacted ? QString() : redacted.error().message);
            m_redacted->setPlainText(redacted.value_or(QString()));
        });
}

void RulesEditor::save()
{
    m_save->setEnabled(false);
    const QString document = m_rules->toPlainText();
    m_session.run(
        tables::Lane::Command, this,
        [document](store::Store& store, const std::stop_token&) { return engine::setUserRules(store, document); },
        [this, document](const Result<>& saved) {
            // A check that is still to come would take this message away.
            if (m_sample->document()->isEmpty() && document == m_rules->toPlainText()) {
                m_pause->stop();
                m_checkJob.cancel();
            }
            if (saved)
                m_saved = document;
            updateButtons();
            m_notice->showMessage(saved ? Tone::Good : Tone::Danger,
                                  saved ? tr("Saved. They apply to failures read from now on, and to each replay.")
                                        : saved.error().message);
        });
}

void RulesEditor::updateButtons()
{
    const bool isEdited = m_rules->toPlainText() != m_saved;
    const bool maySave = m_session.role() == domain::Role::Admin;
    m_save->setEnabled(isEdited && maySave);
    m_save->setToolTip(maySave ? QString() : tr("This takes the role admin."));
    m_revert->setEnabled(isEdited);
    if (!isEdited)
        m_conflict->clear();
}

} // namespace belay::views
