#include "views/policy/ruleeditor.h"

#include "models/domain/language.h"
#include "models/tables/rulefields.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/words.h"
#include "views/policy/controls.h"
#include "views/policy/fallbacklist.h"
#include "views/policy/timeline.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include <QWheelEvent>

namespace belay::views {
namespace {

using domain::ErrorClass;
using domain::Tier;
using domain::TierRule;

constexpr char fallbacksKey[] = "fallbacks";
constexpr char sharedLimitKey[] = "retries_per_minute";
constexpr int numberWidth = 48;
constexpr int timeWidth = 84;

/// The wheel scrolls the page past it, and never changes its value.
class Choice : public QComboBox {
public:
    Choice()
    {
        setFocusPolicy(Qt::StrongFocus);
        setSizeAdjustPolicy(AdjustToContents);
    }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

bool differs(const QString& key, const TierRule& base, const TierRule& rule)
{
    if (key == fallbacksKey)
        return base.fallbacks != rule.fallbacks;
    return key != sharedLimitKey && tables::ruleField(key).text(base) != tables::ruleField(key).text(rule);
}

} // namespace

RuleEditor::RuleEditor(tables::PolicyDraft& draft)
    : m_draft(draft), m_caption(new ElidedLabel(Look::Caption)), m_why(new Notice("whyNoRetries")),
      m_timeline(new Timeline), m_column(makeCard(this, m_caption))
{
    setObjectName("ruleEditor");
    m_caption->setObjectName("ruleCaption");
    m_column->addWidget(m_why);

    addSection({}, true);
    m_sections.back().column->insertWidget(0, m_timeline);
    addField("retries.count", tr("Retries"), numberWidth);
    addField("retries.first_wait", tr("First wait"), timeWidth);
    addField("retries.factor", tr("Factor"), numberWidth);
    addField("retries.cap", tr("Longest wait"), timeWidth);
    addField("retries.jitter", tr("Jitter"));
    addField("retries.give_up_after", tr("Give up after"), timeWidth);
    addClasses();
    addSection({}, true);
    addField("stricter_instruction", tr("To retry model output, add to the prompt"), 340);
    addSection(tr("Circuit breaker, for each workflow and node"), true);
    addField("breaker.opens_after", tr("Open after"), numberWidth, tr("cases in a row (0: never);"));
    addField("breaker.probe_after", tr("try one case after"), timeWidth);
    addFallbacks();
    addSection(tr("Timeouts, which Workflows applies to n8n"), false);
    addField("timeouts.flow", tr("Flow"), timeWidth);
    addField("timeouts.request", tr("Request"), timeWidth);
    addField("timeouts.local_model", tr("Local model"), timeWidth);
    addSection(tr("People"), false);
    addField("respond_within", tr("Respond within"), timeWidth);
    addField("alert", tr("Alert"), 0, tr("Who is told. The channels and the rota are under Alerts."));
    addSection(tr("Amount rule"), false);
    addField("amount.pointer", tr("Urgent where"), 130)->findChild<QLineEdit*>()->setPlaceholderText("/amount");
    addField("amount.node", tr("in the output of"), 190)
        ->findChild<QLineEdit*>()
        ->setPlaceholderText(tr("the node before the failure"));
    addField("amount.limit", tr("is over"), timeWidth);
    addSharedLimit();
    m_column->addStretch();

    connect(m_timeline, &Timeline::moved, this, [this](const domain::RetrySchedule& schedule) {
        TierRule rule = m_draft.rule();
        rule.retries = schedule;
        m_draft.setRule(rule, "timeline");
    });
    connect(m_timeline, &Timeline::released, &draft, &tables::PolicyDraft::endGesture);
    connect(&draft, &tables::PolicyDraft::changed, this, &RuleEditor::refresh);
    connect(&draft, &tables::PolicyDraft::replaced, this,
            [this] { std::ranges::for_each(m_edits, &ValueEdit::dropTyping); });
    refresh();
}

void RuleEditor::addSection(const QString& caption, bool isForRetries)
{
    auto* whole = new QWidget;
    const Section section{whole, new QVBoxLayout(whole), new FlowLayout, paragraphLabel(), isForRetries};
    section.column->setContentsMargins(0, caption.isEmpty() ? 0 : 8, 0, 0);
    section.column->setSpacing(6);
    if (!caption.isEmpty())
        section.column->addWidget(plainLabel(caption, Look::Caption));
    section.column->addLayout(section.flow);
    section.column->addWidget(section.problems);
    section.problems->setObjectName("fieldProblems");
    setTone(section.problems, Tone::Danger);
    m_column->addWidget(whole);
    m_sections.push_back(section);
}

QPushButton* RuleEditor::addEntry(const QString& key, const QString& title, QWidget* input,
                                  std::function<void(const TierRule&)> show)
{
    input->setObjectName(key);
    input->setAccessibleName(title);
    QPushButton* button = namedButton(tr("≠ reset"), "reset." + key, Look::Link);
    button->setAccessibleName(tr("%1 differs from the tier. Reset it").arg(title));
    button->setToolTip(button->accessibleName());
    connect(button, &QPushButton::clicked, this, [this, key, input] {
        input->setFocus();
        reset(key);
    });
    m_entries.push_back({key, title, m_sections.size() - 1, input, button, std::move(show)});
    return button;
}

ValueEdit* RuleEditor::valueEdit(std::function<Result<>(const QString&)> apply)
{
    auto* edit = new ValueEdit(std::move(apply));
    connect(edit, &ValueEdit::finished, &m_draft, &tables::PolicyDraft::endGesture);
    connect(edit, &ValueEdit::faultChanged, this, &RuleEditor::showProblems);
    connect(edit, &ValueEdit::faultChanged, this, &RuleEditor::typingChanged);
    m_edits.push_back(edit);
    return edit;
}

QWidget* RuleEditor::addField(const QString& key, const QString& before, int width, const QString& after)
{
    const tables::RuleField* field = &tables::ruleField(key);
    QWidgetList row{plainLabel(before)};
    if (field->choices.empty()) {
        ValueEdit* edit = valueEdit([this, key](const QString& typed) { return apply(key, typed, key); });
        edit->setFixedWidth(width);
        row << edit
            << addEntry(key, field->title, edit, [=](const TierRule& rule) { edit->setValue(field->text(rule)); });
    } else {
        auto* choice = new Choice;
        for (const tables::FieldChoice& one : field->choices)
            choice->addItem(one.words, one.name);
        connect(choice, &QComboBox::activated, this,
                [this, key, choice] { apply(key, choice->currentData().toString()); });
        row << choice << addEntry(key, field->title, choice, [=](const TierRule& rule) {
            choice->setCurrentIndex(choice->findData(field->text(rule)));
        });
    }
    if (!after.isEmpty())
        row << plainLabel(after, field->choices.empty() ? Look::Plain : Look::Muted);
    QWidget* whole = inRow(row);
    m_sections.back().flow->addWidget(whole);
    return whole;
}

void RuleEditor::addClasses()
{
    addSection(tr("Retry these errors, where no write can be repeated"), true);
    QPushButton* more = namedButton(tr("+ Add"), "addClass", Look::Flat);
    more->setAccessibleName(tr("Retry another class of error"));
    auto* others = new QMenu(tr("Retry also"), this);
    for (const ErrorClass errorClass : domain::allOf<ErrorClass>()) {
        if (!domain::mayRetry(errorClass))
            continue;
        addBudget(errorClass, others->addAction(wordsFor(errorClass), this,
                                                [this, errorClass] { apply(tables::budgetKey(errorClass), "all"); }));
    }
    connect(more, &QPushButton::clicked, this,
            [more, others] { others->popup(more->mapToGlobal(QPoint(0, more->height() + 2))); });
    connect(&m_draft, &tables::PolicyDraft::changed, more, [this, more] { more->setVisible(m_draft.isEditable()); });
    m_sections.back().flow->addWidget(more);
}

void RuleEditor::addBudget(ErrorClass errorClass, QAction* offer)
{
    const tables::RuleField* field = &tables::ruleField(tables::budgetKey(errorClass));
    QPushButton* chip = namedButton({}, {}, Look::Chip);
    chip->setCheckable(true);
    auto* budgets = new QMenu(this);
    connect(chip, &QPushButton::clicked, this, [this, field, chip, budgets] {
        // Its menu decides whether it is on.
        chip->setChecked(!chip->isChecked());
        budgets->clear();
        const auto addBudget = [&](const QString& words, const QString& value) {
            QAction* action = budgets->addAction(words, this, [this, field, value] { apply(field->key, value); });
            action->setCheckable(true);
            action->setChecked(field->text(m_draft.rule()) == value);
        };
        addBudget(tr("Never retry it"), "none");
        for (int count = 1; count < std::min(m_draft.rule().retries.count, domain::maxRetries) || count == 1; ++count)
            addBudget(count == 1 ? tr("Once") : tr("At most %1 times").arg(count), QString::number(count));
        addBudget(tr("With all the retries"), "all");
        connect(budgets, &QMenu::aboutToHide, budgets, &QMenu::clear,
                static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
        budgets->popup(chip->mapToGlobal(QPoint(0, chip->height() + 2)));
    });
    const bool isUsual = domain::defaultPolicy().tiers.at(Tier::L3).budgets.contains(errorClass);
    QPushButton* button = addEntry(field->key, field->title, chip, [=, this](const TierRule& rule) {
        const auto budget = rule.budgets.find(errorClass);
        const bool isOn = budget != rule.budgets.end();
        const QString most = !isOn || budget->second == 0 ? QString()
                             : budget->second == 1        ? tr(", once")
                                                          : tr(", %1 times").arg(budget->second);
        chip->setChecked(isOn);
        chip->setText((isOn ? "✓ " : "") + wordsFor(errorClass) + most);
        chip->setAccessibleName(field->title + ": " + field->text(rule));
        const bool isShown = isOn || isUsual || m_draft.ruleOf({m_draft.target().tier}).budgets.contains(errorClass);
        chip->parentWidget()->setVisible(isShown);
        offer->setVisible(!isShown);
        offer->setEnabled(!isShown && m_draft.isEditable() && !m_sections.front().whole->isHidden());
    });
    m_sections.back().flow->addWidget(inRow({chip, button}));
}

void RuleEditor::addFallbacks()
{
    addSection(tr("Then, in this order"), true);
    auto* list = new FallbackList;
    connect(list, &FallbackList::edited, this, [this](const std::vector<domain::Fallback>& fallbacks) {
        TierRule rule = m_draft.rule();
        rule.fallbacks = fallbacks;
        m_draft.setRule(rule);
    });
    m_sections.back().column->insertWidget(1, list);
    m_sections.back().flow->addWidget(addEntry(fallbacksKey, tr("Fallbacks"), list,
                                               [list](const TierRule& rule) { list->setFallbacks(rule.fallbacks); }));
    addField("last_resort", tr("In the end"), 0, tr("What was not safe to retry always goes to a person."));
}

void RuleEditor::addSharedLimit()
{
    addSection(tr("Shared by all tiers"), false);
    ValueEdit* edit = valueEdit([this](const QString& typed) {
        return tables::countFrom(typed).map([this](int count) {
            domain::Policy policy = m_draft.policy();
            policy.retriesPerMinute = count;
            m_draft.setPolicy(std::move(policy), sharedLimitKey);
        });
    });
    edit->setFixedWidth(60);
    QPushButton* button = addEntry(sharedLimitKey, tr("Retries a minute"), edit, [this, edit](const TierRule&) {
        edit->setValue(QString::number(m_draft.policy().retriesPerMinute));
    });
    m_sections.back().flow->addWidget(inRow(
        {plainLabel(tr("At most")), edit, button, plainLabel(tr("retries a minute to one service (0: no limit)"))}));
}

Result<> RuleEditor::apply(const QString& key, const QString& typed, const QString& gesture)
{
    TierRule rule = m_draft.rule();
    return tables::ruleField(key).read(rule, typed).map([&] { m_draft.setRule(rule, gesture); });
}

void RuleEditor::reset(const QString& key)
{
    const TierRule base = m_draft.ruleOf({m_draft.target().tier});
    TierRule rule = m_draft.rule();
    if (key == fallbacksKey)
        rule.fallbacks = base.fallbacks;
    else
        tables::ruleField(key).read(rule, tables::ruleField(key).text(base));
    m_draft.setRule(rule);
}

void RuleEditor::refresh()
{
    const tables::RuleTarget& target = m_draft.target();
    const TierRule rule = m_draft.rule();
    const TierRule base = m_draft.ruleOf({target.tier});
    const bool hasTier = target.tier != Tier::Unassigned;
    const bool retries = hasTier && target.tier != Tier::L1;
    const bool isEditable = m_draft.isEditable();
    const QString tier = badgeFor(target.tier);
    if (!target.workflow.isEmpty())
        m_caption->setText(
            tr("%1 · ≠ marks what differs from its tier, %2").arg(isolated(m_draft.nameOf(target.workflow)), tier));
    else
        m_caption->setText(retries && isEditable ? tr("%1 retries · drag a point or type").arg(tier)
                                                 : wordsFor(target.tier));
    m_why->showMessage(Tone::Accent,
                       retries   ? QString()
                       : hasTier ? tr("L1 is never retried automatically, and no override changes that: a second try "
                                      "could send a quote or a payment twice. Each failure goes to a person, and its "
                                      "replay needs a logged approval.")
                                 : tr("This workflow has no tier, so its override has no effect and each failure goes "
                                      "to a person. Give it a tier on the Workflows screen."));
    for (const Section& section : m_sections)
        section.whole->setVisible(section.isForRetries ? retries : hasTier);

    const QString ending = tables::ruleField("last_resort").words(rule);
    m_timeline->setSchedule(rule.retries, rule.fallbacks.empty() ? ending : tr("fall back, %1").arg(ending));
    m_timeline->setEnabled(isEditable);
    for (const Entry& entry : m_entries) {
        entry.show(rule);
        if (auto* edit = qobject_cast<ValueEdit*>(entry.input))
            edit->setReadOnly(!isEditable);
        else
            entry.input->setEnabled(isEditable);
        entry.reset->setVisible(differs(entry.key, base, rule));
        entry.reset->setEnabled(isEditable);
    }
    showProblems();
}

void RuleEditor::showProblems()
{
    std::vector<QStringList> bySection(m_sections.size());
    for (const Entry& entry : m_entries) {
        QStringList messages;
        if (const auto* edit = qobject_cast<ValueEdit*>(entry.input);
            edit && edit->isSettled() && !edit->fault().isEmpty())
            messages << edit->fault();
        const QString field = entry.key == sharedLimitKey ? entry.key : m_draft.target().path() + entry.key;
        for (const domain::PolicyProblem& problem : m_draft.problems()) {
            if (problem.field.startsWith(field))
                messages << domain::translated(problem.message);
        }
        markInvalid(entry.input, !messages.isEmpty());
        entry.input->setAccessibleDescription(messages.join(' '));
        for (const QString& message : messages)
            bySection[entry.section] << glyphFor(Tone::Danger) + ' ' + entry.title + ": " + message;
    }
    for (size_t i = 0; i < m_sections.size(); ++i) {
        m_sections[i].problems->setText(bySection[i].join('\n'));
        m_sections[i].problems->setVisible(!bySection[i].isEmpty());
    }
}

QWidget* RuleEditor::unreadField() const
{
    const auto found = std::ranges::find_if(m_edits, [](const ValueEdit* edit) { return !edit->fault().isEmpty(); });
    return found == m_edits.end() ? nullptr : *found;
}

bool RuleEditor::focusUnreadField()
{
    QWidget* field = unreadField();
    if (field)
        focusField(field->objectName());
    return field != nullptr;
}

void RuleEditor::focusField(const QString& key)
{
    const auto entry = std::ranges::find_if(m_entries, [&](const Entry& one) { return key.startsWith(one.key); });
    if (entry == m_entries.end())
        return;
    entry->input->setFocus(Qt::TabFocusReason);
    if (auto* area = qobject_cast<QScrollArea*>(parentWidget()->parentWidget()))
        area->ensureWidgetVisible(m_sections[entry->section].whole);
}

} // namespace belay::views
