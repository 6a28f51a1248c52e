#include "views/overview/healthruledialog.h"

#include "models/domain/language.h"
#include "models/engine/health/healthrules.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/policy/policydialogs.h"

#include <QCheckBox>
#include <QComboBox>
#include <QCoreApplication>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace belay::views {
namespace {

using namespace domain;

class HealthRuleDialog : public PolicyDialog {
    Q_DECLARE_TR_FUNCTIONS(HealthRuleDialog)

public:
    HealthRuleDialog(tables::Session& session, const engine::Overview& overview,
                     const std::optional<engine::NamedHealthRule>& edited, QWidget* parent)
        : PolicyDialog("healthRuleDialog", edited ? tr("Change a health rule") : tr("Add a health rule"), tr("Save"),
                       parent),
          m_session(session), m_rules(overview.rules)
    {
        for (const Measure measure : allOf<Measure>())
            m_measure->addItem(domain::translated(measureTitle(measure)));
        m_target->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        if (edited) {
            m_measure->setCurrentIndex(static_cast<int>(edited->rule.scope.measure));
            offer(edited->scope, edited->rule.scope);
        } else {
            offerTargets(overview);
        }
        m_measure->setEnabled(!edited);
        m_target->setEnabled(!edited);
        buildForm();
        fill();
        (edited ? static_cast<QWidget*>(m_threshold) : m_measure)->setFocus();

        connect(m_measure, &QComboBox::currentIndexChanged, this, [this] { fill(); });
        connect(m_target, &QComboBox::currentIndexChanged, this, [this] { fill(); });
        connect(confirmButton(), &QPushButton::clicked, this, [this] {
            const TypedHealthRule typed{m_threshold->text(), m_window->text(), m_hold->text(), m_minRuns->text(),
                                        m_isOn->isChecked()};
            send(
                [chosen = scope(), typed](store::Store& store) { return engine::setHealthRule(store, chosen, typed); });
        });
        connect(m_remove, &QPushButton::clicked, this, [this] {
            send([chosen = scope()](store::Store& store) { return engine::removeHealthRule(store, chosen); });
        });
    }

private:
    void offer(const QString& title, const HealthScope& target)
    {
        m_targets.push_back(target);
        m_target->addItem(withoutBidiControls(title).simplified());
    }

    void offerTargets(const engine::Overview& overview)
    {
        offer(tr("each workflow"), {.isPerWorkflow = true});
        offer(tr("each instance"), {});
        for (const engine::InstanceOverview& each : overview.instances) {
            offer(each.instance.settings.name, {.instance = each.instance.key});
            offer(tr("each workflow of %1").arg(each.instance.settings.name),
                  {.instance = each.instance.key, .isPerWorkflow = true});
        }
        for (const engine::WorkflowOverview& each : overview.workflows)
            offer(each.name + " · " + each.instance, {{}, each.instanceKey, each.key, true});
    }

    void buildForm()
    {
        auto* form = new QFormLayout;
        const auto add = [&](const QString& title, QWidget* field, const char* name) {
            field->setObjectName(name);
            field->setAccessibleName(title);
            form->addRow(title, field);
        };
        add(tr("Measure"), m_measure, "ruleMeasure");
        add(tr("For"), m_target, "ruleTarget");
        add(tr("Fires over"), m_threshold, "ruleThreshold");
        add(tr("In the last"), m_window, "ruleWindow");
        add(tr("Once that has lasted"), m_hold, "ruleHold");
        add(tr("Least number of runs"), m_minRuns, "ruleMinRuns");
        m_isOn->setObjectName("ruleIsOn");
        auto* last = new QHBoxLayout;
        last->addWidget(m_isOn, 1);
        last->addWidget(m_remove);
        body()->addWidget(paragraphLabel(
            tr("A rule for one instance or workflow takes the place of a wider one, also while it is off."),
            Look::Muted));
        body()->addLayout(form);
        body()->addLayout(last);
        setMinimumWidth(480);
    }

    HealthScope scope() const
    {
        HealthScope chosen = m_targets[m_target->currentIndex()];
        chosen.measure = static_cast<Measure>(m_measure->currentIndex());
        return chosen;
    }

    void fill()
    {
        const auto known = std::ranges::find(m_rules, scope(), [](const auto& named) { return named.rule.scope; });
        const HealthRule rule = known == m_rules.end() ? defaultHealthRule(scope()) : known->rule;
        m_threshold->setText(measureText(rule.scope.measure, rule.threshold));
        m_window->setText(durationText(rule.window));
        m_hold->setText(rule.hold == 0 ? "0" : durationText(rule.hold));
        m_minRuns->setText(QString::number(rule.minRuns));
        m_isOn->setChecked(rule.isOn);
        m_remove->setVisible(known != m_rules.end());
    }

    void send(std::function<Result<>(store::Store&)> command)
    {
        m_session.run(
            tables::Lane::Command, this,
            [command = std::move(command)](store::Store& store, const std::stop_token&) { return command(store); },
            [this](const Result<>& done) {
                done ? accept() : notice()->showMessage(Tone::Danger, done.error().message);
            });
    }

    tables::Session& m_session;
    std::vector<engine::NamedHealthRule> m_rules;
    std::vector<HealthScope> m_targets;
    QComboBox* m_measure = new QComboBox;
    QComboBox* m_target = new QComboBox;
    QLineEdit* m_threshold = new QLineEdit;
    QLineEdit* m_window = new QLineEdit;
    QLineEdit* m_hold = new QLineEdit;
    QLineEdit* m_minRuns = new QLineEdit;
    QCheckBox* m_isOn = new QCheckBox(tr("This rule is on"));
    QPushButton* m_remove = namedButton(tr("Remove the rule"), "removeHealthRule");
};

} // namespace

void editHealthRule(tables::Session& session, const engine::Overview& overview,
                    const std::optional<engine::NamedHealthRule>& rule, QWidget* parent)
{
    (new HealthRuleDialog(session, overview, rule, parent))->open();
}

} // namespace belay::views
