#include "views/bulk/casedialogs.h"

#include "models/engine/casecommands.h"
#include "models/store/people.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/words.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QDateTimeEdit>
#include <QDialog>
#include <QKeyEvent>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>

namespace belay::views {
namespace {

using domain::Event;

class ActDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(ActDialog)

public:
    ActDialog(tables::Session& session, std::optional<Event> event, std::vector<engine::SeenCase> cases,
              const QString& subject, QWidget* parent)
        : QDialog(parent), m_session(session), m_event(event), m_cases(std::move(cases)),
          m_column(new QVBoxLayout(this)), m_reason(new QLineEdit), m_progress(new QProgressBar),
          m_notice(new Notice("actNotice")), m_cancel(namedButton(tr("Cancel"), "cancelButton")),
          m_confirm(namedButton(wording().first, "confirmButton", Look::Primary))
    {
        setObjectName("actDialog");
        setAttribute(Qt::WA_DeleteOnClose);
        const QString many = countText(std::ssize(m_cases), tr("case"), tr("cases"));
        setWindowTitle(m_cases.size() == 1 ? tr("%1 this case").arg(wording().first) : wording().first + ' ' + many);
        m_column->setContentsMargins(20, 16, 20, 16);
        m_column->setSpacing(8);
        m_column->addWidget(plainLabel(windowTitle(), Look::Title));
        QLabel* named = new ElidedLabel(Look::Muted);
        named->setText(subject);
        m_column->addWidget(named);
        m_column->addWidget(paragraphLabel(wording().second));
        if (!event)
            addAssignee();
        else if (event == Event::Snooze)
            addTime();
        addReason();
        addButtons();
        resize(540, m_column->heightForWidth(540));
        (m_first ? m_first : m_reason)->setFocus();
        focusWidget()->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        // The key that opened the dialog may still be down.
        if (event->type() != QEvent::KeyPress)
            return false;
        if (static_cast<QKeyEvent*>(event)->isAutoRepeat())
            return true;
        watched->removeEventFilter(this);
        return false;
    }

private:
    /// The verb, and what it does.
    std::pair<QString, QString> wording() const
    {
        switch (m_event.value_or(Event::Replay)) {
        case Event::Snooze:
            return {tr("Snooze"), tr("A snoozed case leaves the queue, and comes back by itself at that time.")};
        case Event::Wake:
            return {tr("Wake"), tr("A snoozed case goes back to the queue now.")};
        case Event::TakeOver:
            return {tr("Take over"), tr("Others see that you are working on it, also where one of them was.")};
        case Event::Release:
            return {tr("Release"), tr("A case that you have taken over goes back to the queue.")};
        case Event::Resolve:
            return {tr("Resolve"), tr("For work that was done another way. Nothing is sent to n8n.")};
        case Event::Discard:
            return {tr("Discard"), tr("For work that need not be done. Nothing is sent to n8n.")};
        default:
            return {tr("Assign"), tr("Says who should look at it. With no name, that is its workflow's owner.")};
        }
    }

    void addField(const QString& caption, const QString& name, QWidget* field)
    {
        QLabel* label = plainLabel(caption, Look::Caption);
        label->setBuddy(field);
        field->setObjectName(name);
        field->setAccessibleName(caption);
        m_column->addWidget(label);
        m_column->addWidget(field);
    }

    void addAssignee()
    {
        m_assignee = new QComboBox;
        m_assignee->setEditable(true);
        m_assignee->setInsertPolicy(QComboBox::NoInsert);
        m_assignee->addItem(m_session.user());
        m_assignee->lineEdit()->selectAll();
        // With its text selected, the field would keep Enter for itself.
        connect(m_assignee->lineEdit(), &QLineEdit::returnPressed, m_confirm, &QPushButton::click);
        addField(tr("To"), "assignee", m_first = m_assignee);
        m_session.run(
            tables::Lane::Quick, this,
            [](store::Store& store, const std::stop_token&) { return store.read(store::people); },
            [this](const Result<std::vector<store::Person>>& people) {
                for (const store::Person& person : people.value_or(std::vector<store::Person>())) {
                    if (person.role >= domain::Role::Operator && person.name != m_session.user())
                        m_assignee->addItem(person.name);
                }
            });
    }

    void addTime()
    {
        const QDateTime now = QDateTime::currentDateTime();
        const auto morning = [&](int days) { return QDateTime(now.date().addDays(days), QTime(9, 0)); };
        auto* spans = new QComboBox;
        spans->addItem(tr("An hour"), now.addSecs(3600));
        spans->addItem(tr("Four hours"), now.addSecs(qint64{4} * 3600));
        spans->addItem(tr("Until tomorrow morning"), morning(1));
        spans->addItem(tr("Until Monday morning"), morning(8 - now.date().dayOfWeek()));
        spans->addItem(tr("A week"), now.addDays(7));
        m_until = new QDateTimeEdit(spans->currentData().toDateTime());
        m_until->setDisplayFormat(tr("ddd d MMM yyyy HH:mm"));
        m_until->setButtonSymbols(QAbstractSpinBox::NoButtons);
        addField(tr("For"), "snoozeSpan", m_first = spans);
        addField(tr("Until (%1)").arg(now.timeZoneAbbreviation()), "snoozeUntil", m_until);
        connect(spans, &QComboBox::activated, this,
                [this, spans] { m_until->setDateTime(spans->currentData().toDateTime()); });
    }

    void addReason()
    {
        const bool isNeeded = m_event && domain::needsReason(*m_event);
        m_reason->setMaxLength(engine::maxReasonLength);
        addField(isNeeded ? tr("Reason, for the audit log") : tr("Reason, for the audit log (optional)"), "reason",
                 m_reason);
        m_confirm->setEnabled(!isNeeded);
        connect(m_reason, &QLineEdit::textChanged, this, [this, isNeeded](const QString& text) {
            m_confirm->setEnabled(!isNeeded || !text.trimmed().isEmpty());
        });
    }

    void addButtons()
    {
        m_progress->setAccessibleName(tr("Cases dealt with"));
        m_progress->setRange(0, static_cast<int>(m_cases.size()));
        m_progress->hide();
        m_confirm->setDefault(true);
        auto* row = new QHBoxLayout;
        row->addWidget(m_progress, 1);
        row->addStretch();
        row->addWidget(m_cancel);
        row->addWidget(m_confirm);
        m_column->addWidget(m_notice);
        m_column->addSpacing(4);
        m_column->addLayout(row);
        connect(m_cancel, &QPushButton::clicked, this, &QDialog::reject);
        connect(m_confirm, &QPushButton::clicked, this, &ActDialog::carryOut);
        connect(this, &QDialog::rejected, this, [this] { m_job.cancel(); });
    }

    void carryOut()
    {
        if (std::exchange(m_isBusy, true))
            return;
        const engine::BulkAct what{m_event, m_reason->text(), m_assignee ? m_assignee->currentText() : QString(),
                                   m_until ? m_until->dateTime().toMSecsSinceEpoch() : 0};
        const auto count = std::make_shared<std::atomic<int>>(0);
        auto* clock = new QTimer(this);
        connect(clock, &QTimer::timeout, this, [this, count] {
            m_progress->setValue(*count);
            m_progress->show();
            m_cancel->setText(tr("Stop"));
        });
        clock->start(300);
        m_job = m_session.run(
            tables::Lane::Command, this,
            [cases = m_cases, what, count](store::Store& store, const std::stop_token& stop) {
                return engine::actOnAll(store, cases, what, stop, [&](int dealtWith) { *count = dealtWith; });
            },
            [this, clock](const Result<engine::BulkOutcome>& outcome) {
                delete clock;
                m_progress->hide();
                showOutcome(outcome);
            });
    }

    void showOutcome(const Result<engine::BulkOutcome>& outcome)
    {
        if (outcome && outcome->refused.total() == 0)
            return accept();
        m_cancel->setText(outcome ? tr("Close") : tr("Cancel"));
        if (outcome) {
            QString text =
                tr("%1 done, %2 refused.").arg(countText(outcome->done), countText(outcome->refused.total()));
            for (const engine::Tally::Line& line : outcome->refused.lines())
                text += '\n' + line.words();
            m_notice->showMessage(Tone::Warning, text);
            m_confirm->hide();
            m_cancel->setDefault(true);
            m_cancel->setFocus();
        } else {
            m_isBusy = false;
            m_notice->showMessage(Tone::Danger, outcome.error().message);
        }
        resize(width(), m_column->heightForWidth(width()));
    }

    tables::Session& m_session;
    std::optional<Event> m_event;
    std::vector<engine::SeenCase> m_cases;
    QVBoxLayout* m_column;
    QWidget* m_first = nullptr;
    QComboBox* m_assignee = nullptr;
    QDateTimeEdit* m_until = nullptr;
    QLineEdit* m_reason;
    QProgressBar* m_progress;
    Notice* m_notice;
    QPushButton* m_cancel;
    QPushButton* m_confirm;
    tables::Job m_job;
    bool m_isBusy = false;
};

void offerFor(tables::Session& session, std::optional<Event> event, std::vector<store::CaseRow> rows, QWidget* parent)
{
    std::vector<engine::SeenCase> cases;
    QStringList names;
    for (const store::CaseRow& row : rows) {
        cases.push_back({row.key, row.version});
        names << row.id.toString();
    }
    if (rows.size() == 1)
        names << isolated(rows.front().workflowName);
    offerToAct(session, event, std::move(cases), names.mid(0, 20).join(" · "), parent);
}

} // namespace

void offerToAssign(tables::Session& session, std::vector<store::CaseRow> cases, QWidget* parent)
{
    offerFor(session, std::nullopt, std::move(cases), parent);
}

void offerToSnooze(tables::Session& session, std::vector<store::CaseRow> cases, QWidget* parent)
{
    offerFor(session, Event::Snooze, std::move(cases), parent);
}

void offerToAct(tables::Session& session, std::optional<Event> event, std::vector<engine::SeenCase> cases,
                const QString& subject, QWidget* parent)
{
    (new ActDialog(session, event, std::move(cases), subject, parent))->open();
}

} // namespace belay::views
