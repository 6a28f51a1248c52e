#pragma once

#include "models/store/policies.h"
#include "models/store/workflows.h"
#include "models/tables/reloader.h"

namespace belay::tables {

/// A tier's rule, or the rule of one of its workflows.
struct RuleTarget {
    domain::Tier tier = domain::Tier::L2;
    /// "INSTANCE/WORKFLOW_ID"; empty for the tier itself.
    QString workflow;

    /// What the fields of its problems start with.
    QString path() const;
    bool operator==(const RuleTarget&) const = default;
};

struct MergedPolicy {
    domain::Policy policy;
    /// The fields that both sides changed, each in its own way.
    QStringList clashes;
};

/// What `mine` changed in `base`, done to `theirs`. Where both changed a field, `mine` wins. A list is one field.
Result<MergedPolicy> mergePolicies(const domain::Policy& base, const domain::Policy& mine,
                                   const domain::Policy& theirs);

/// The policy while a person edits it. Nothing that is read from the database replaces an unsaved edit.
class PolicyDraft : public QObject {
    Q_OBJECT

public:
    PolicyDraft(Session& session, QObject* parent);

    /// Reads the saved policy and the workflows again.
    void refresh() { m_reader.load(); }
    bool isLoaded() const { return m_isLoaded; }
    /// Empty for someone who may save.
    QString whyReadOnly() const;
    bool isEditable() const { return m_isLoaded && whyReadOnly().isEmpty(); }

    /// The version that the edits started from.
    const store::PolicyVersion& base() const { return m_base; }
    /// One that was saved while there were edits here.
    const std::optional<store::PolicyVersion>& newer() const { return m_newer; }
    const domain::Policy& policy() const { return m_policy; }
    bool isChanged() const { return m_policy != m_base.policy; }
    const std::vector<domain::PolicyProblem>& problems() const { return m_problems; }

    const std::vector<store::WorkflowRow>& workflows() const { return m_workflows; }
    /// Its tier is `Unassigned` where Belay does not know the workflow.
    RuleTarget targetFor(const QString& workflow) const;
    QString nameOf(const QString& workflow) const;

    const RuleTarget& target() const { return m_target; }
    void select(const RuleTarget& target);
    domain::TierRule ruleOf(const RuleTarget& target) const;
    domain::TierRule rule() const { return ruleOf(m_target); }

    /// Edits in a row with the same `gesture` are one step to undo, until `endGesture`.
    void setRule(const domain::TierRule& rule, const QString& gesture = {});
    void setPolicy(domain::Policy policy, const QString& gesture = {});
    void endGesture() { m_gesture.clear(); }
    /// As one step, which also drops what is half typed.
    void replace(domain::Policy policy);
    /// Goes to the newest saved version.
    void revert();
    /// Makes `newer` the base, with the edits done to it.
    Result<> carryOver();

    bool canUndo() const { return !m_undo.empty(); }
    bool canRedo() const { return !m_redo.empty(); }
    void undo() { travel(m_undo, m_redo); }
    void redo() { travel(m_redo, m_undo); }

    void save(const QString& reason);
    void importFile(const QString& path);
    /// With the edits.
    void exportFile(const QString& path);

signals:
    /// Anything that can be read above.
    void changed();
    /// Before `changed`, where fields are to drop what is half typed in them.
    void replaced();
    void saved(qint64 version);
    void saveFailed(const QString& message);
    void imported();
    void exported(const QString& path);
    /// Of reading the database or a file, or of writing one.
    void failed(const QString& message);

private:
    struct Step {
        domain::Policy policy;
        RuleTarget target;
    };

    using Read = std::pair<store::PolicyVersion, std::vector<store::WorkflowRow>>;

    void take(Result<Read> read);
    void absorb(store::PolicyVersion current);
    void rebase(store::PolicyVersion version);
    void travel(std::vector<Step>& from, std::vector<Step>& to);
    void announce();

    Session& m_session;
    bool m_isLoaded = false;
    bool m_isSaving = false;
    store::PolicyVersion m_base;
    std::optional<store::PolicyVersion> m_newer;
    domain::Policy m_policy;
    std::vector<domain::PolicyProblem> m_problems;
    std::vector<store::WorkflowRow> m_workflows;
    QHash<QString, size_t> m_workflowPlaces;
    RuleTarget m_target;
    std::vector<Step> m_undo;
    std::vector<Step> m_redo;
    QString m_gesture;
    Reloader m_reader;
};

} // namespace belay::tables
