#include "views/policy/policydialogs.h"

#include "models/domain/language.h"
#include "models/engine/casecommands.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/timetext.h"
#include "views/common/words.h"
#include "views/plan/diffview.h"
#include "views/policy/controls.h"

#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QElapsedTimer>
#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>

namespace belay::views {
namespace {

using store::PolicyVersion;
using tables::PolicyDraft;

/// With the workflows' names beside their ids.
domain::Changes namedChanges(const PolicyDraft& draft, const domain::Policy& after)
{
    domain::Changes changes = domain::policyChanges(draft.base().policy, after);
    for (domain::Change& change : changes) {
        if (const QString name = draft.nameOf(change.subject); name != change.subject)
            change.subject = name + " (" + change.subject + ')';
    }
    return changes;
}

class ReviewDialog : public PolicyDialog {
    Q_OBJECT

public:
    ReviewDialog(PolicyDraft& draft, const QString& reason, QWidget* parent)
        : PolicyDialog("reviewDialog", tr("Review and save"), {}, parent), m_draft(draft),
          m_clash(new Notice("reviewClash")), m_theirs(new DiffView), m_caption(plainLabel({}, Look::Caption)),
          m_mine(new DiffView), m_reason(new QLineEdit(reason))
    {
        m_theirs->setObjectName("theirChanges");
        m_mine->setObjectName("myChanges");
        m_reason->setObjectName("reason");
        m_reason->setMaxLength(engine::maxReasonLength);
        m_reason->setAccessibleName(tr("Reason, for the audit log"));
        auto* changes = new QWidget;
        auto* column = new QVBoxLayout(changes);
        column->setContentsMargins({});
        for (QWidget* widget : QWidgetList{m_clash, m_theirs, m_caption, m_mine})
            column->addWidget(widget);
        column->addStretch();
        body()->addWidget(scrolling(changes), 1);
        body()->addWidget(plainLabel(m_reason->accessibleName(), Look::Caption));
        body()->addWidget(m_reason);

        connect(&draft, &PolicyDraft::changed, this, &ReviewDialog::refresh);
        connect(m_reason, &QLineEdit::textChanged, this, &ReviewDialog::offer);
        connect(confirmButton(), &QPushButton::clicked, this, &ReviewDialog::confirm);
        connect(&draft, &PolicyDraft::saved, this, &QDialog::accept);
        connect(&draft, &PolicyDraft::saveFailed, this, [this](const QString& message) {
            m_isSaving = false;
            notice()->showMessage(Tone::Danger, message);
            offer();
        });
        refresh();
        m_reason->setFocus();
        resize(680, draft.newer() ? 600 : 460);
    }

private:
    void refresh()
    {
        const std::optional<PolicyVersion>& newer = m_draft.newer();
        m_theirs->setVisible(newer.has_value());
        if (newer) {
            QString text = whoSaved(*newer) + '\n' + tr("Their changes stay, and yours can be done on top of them.");
            const auto both = tables::mergePolicies(m_draft.base().policy, m_draft.policy(), newer->policy);
            if (both && !both->clashes.isEmpty())
                text += '\n' + tr("You both changed %1. Yours would hold there.").arg(both->clashes.join(", "));
            m_clash->showMessage(Tone::Warning, text);
            m_theirs->setChanges(namedChanges(m_draft, newer->policy));
        } else {
            m_clash->clear();
        }
        m_caption->setText(tr("Your changes to version %1").arg(m_draft.base().number));
        m_mine->setChanges(namedChanges(m_draft, m_draft.policy()));
        offer();
    }

    void offer()
    {
        const bool isBehind = m_draft.newer().has_value();
        const bool isReady = m_draft.isChanged() && !m_reason->text().trimmed().isEmpty() && !m_isSaving;
        confirmButton()->setText(isBehind ? tr("Carry my edits over") : tr("Save"));
        confirmButton()->setEnabled(isBehind || isReady);
    }

    void confirm()
    {
        notice()->clear();
        if (m_draft.newer()) {
            // The new diff is to be read, so a second click or Enter must not save it.
            if (const Result<> carried = m_draft.carryOver(); !carried)
                notice()->showMessage(Tone::Danger, tr("Together, the two would not hold. Change yours first.\n%1")
                                                        .arg(domain::translated(carried.error().message)));
            m_carried.start();
            return;
        }
        if (m_carried.isValid() && m_carried.elapsed() < QApplication::doubleClickInterval())
            return;
        m_isSaving = true;
        offer();
        m_draft.save(m_reason->text().trimmed());
    }

    PolicyDraft& m_draft;
    Notice* m_clash;
    DiffView* m_theirs;
    QLabel* m_caption;
    DiffView* m_mine;
    QLineEdit* m_reason;
    bool m_isSaving = false;
    QElapsedTimer m_carried;
};

class HistoryDialog : public PolicyDialog {
    Q_OBJECT

public:
    HistoryDialog(bool mayRestore, QWidget* parent)
        : PolicyDialog("historyDialog", tr("History of the policy"), tr("Restore"), parent), m_mayRestore(mayRestore),
          m_list(new QListWidget), m_other(new QComboBox), m_diff(new DiffView)
    {
        m_list->setObjectName("versions");
        m_list->setAccessibleName(tr("Versions"));
        m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_list->setUniformItemSizes(true);
        m_other->setObjectName("comparedWith");
        m_other->setAccessibleName(tr("The version to compare with"));
        m_other->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        body()->addWidget(m_list, 2);
        body()->addWidget(inRow({plainLabel(tr("What the selected version has apart from")), m_other}), 0,
                          Qt::AlignLeft);
        body()->addWidget(m_diff, 3);
        confirmButton()->setEnabled(false);
        connect(m_list, &QListWidget::currentRowChanged, this, [this](int row) {
            m_other->setCurrentIndex(std::min(row + 1, m_other->count() - 1));
            compare();
        });
        connect(m_other, &QComboBox::activated, this, &HistoryDialog::compare);
        connect(confirmButton(), &QPushButton::clicked, this, [this] {
            accept();
            emit restoreRequested(m_versions.at(m_list->currentRow()));
        });
        m_list->setFocus();
        resize(720, 620);
    }

    void setVersions(std::vector<PolicyVersion> versions)
    {
        m_versions = std::move(versions);
        for (const PolicyVersion& version : m_versions) {
            QStringList parts{QString::number(version.number), localTime(version.savedAt), isolated(version.savedBy)};
            if (!version.reason.isEmpty())
                parts << isolated(version.reason);
            m_list->addItem(version.number == 0 ? tr("0 · the default policy") : parts.join(" · "));
            m_other->addItem(tr("version %1").arg(version.number));
        }
        m_list->setCurrentRow(0);
    }

signals:
    void restoreRequested(const PolicyVersion& version);

private:
    void compare()
    {
        if (m_list->currentRow() < 0)
            return;
        const PolicyVersion& version = m_versions.at(m_list->currentRow());
        m_diff->setChanges(domain::policyChanges(m_versions.at(m_other->currentIndex()).policy, version.policy));
        confirmButton()->setText(tr("Restore version %1…").arg(version.number));
        confirmButton()->setEnabled(m_mayRestore && version.policy != m_versions.front().policy);
    }

    bool m_mayRestore;
    std::vector<PolicyVersion> m_versions;
    QListWidget* m_list;
    QComboBox* m_other;
    DiffView* m_diff;
};

} // namespace

QWidget* scrolling(QWidget* content)
{
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

PolicyDialog::PolicyDialog(const QString& objectName, const QString& title, const QString& confirm, QWidget* parent)
    : QDialog(parent), m_body(new QVBoxLayout), m_notice(new Notice("dialogNotice")),
      m_confirm(namedButton(confirm, "confirmButton", Look::Primary))
{
    setObjectName(objectName);
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    QPushButton* cancel = namedButton(tr("Cancel"), "cancelButton");
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(20, 16, 20, 16);
    column->setSpacing(8);
    column->addWidget(plainLabel(title, Look::Title));
    column->addLayout(m_body, 1);
    column->addWidget(m_notice);
    column->addWidget(inRow({cancel, m_confirm}), 0, Qt::AlignRight);
    m_confirm->setDefault(true);
}

void PolicyDialog::showEvent(QShowEvent* event)
{
    restoreTabOrder(this);
    QDialog::showEvent(event);
}

QString whoSaved(const PolicyVersion& version)
{
    return PolicyDialog::tr("%1 saved version %2 at %3, while you were editing: %4")
        .arg(isolated(version.savedBy), QString::number(version.number), localTime(version.savedAt),
             isolated(shortened(version.reason, 200)));
}

void offerToSave(PolicyDraft& draft, QWidget* parent, const QString& reason)
{
    (new ReviewDialog(draft, reason, parent))->open();
}

void showHistory(tables::Session& session, bool mayRestore, QWidget* parent,
                 const std::function<void(const PolicyVersion&)>& restore)
{
    auto* dialog = new HistoryDialog(mayRestore, parent);
    QObject::connect(dialog, &HistoryDialog::restoreRequested, parent, restore);
    session.run(
        tables::Lane::Heavy, dialog,
        [](store::Store& store, const std::stop_token&) {
            return store.read([](store::Db& db) { return store::policyVersions(db); });
        },
        [dialog](Result<std::vector<PolicyVersion>> versions) {
            if (versions)
                dialog->setVersions(std::move(*versions));
            else
                dialog->notice()->showMessage(Tone::Danger, versions.error().message);
        });
    dialog->open();
}

void offerOverride(PolicyDraft& draft, QWidget* parent)
{
    auto* dialog = new PolicyDialog("overrideDialog", PolicyDialog::tr("Add an override"),
                                    PolicyDialog::tr("Edit its rule"), parent);
    auto* search = new QLineEdit;
    search->setObjectName("overrideSearch");
    search->setAccessibleName(PolicyDialog::tr("Find a workflow"));
    search->setPlaceholderText(search->accessibleName());
    auto* list = new QListWidget;
    list->setAccessibleName(PolicyDialog::tr("Workflows with a tier"));
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setUniformItemSizes(true);
    dialog->body()->addWidget(search);
    dialog->body()->addWidget(list, 1);

    const auto fill = [&draft, dialog, search, list] {
        list->clear();
        for (const store::WorkflowRow& row : draft.workflows()) {
            const QString text = badgeFor(row.tier) + " · " + isolated(row.name) + " · " + row.fullId();
            if (row.tier != domain::Tier::Unassigned && text.contains(search->text().trimmed(), Qt::CaseInsensitive))
                (new QListWidgetItem(text, list))->setData(Qt::UserRole, row.fullId());
        }
        list->setCurrentRow(0);
        dialog->confirmButton()->setEnabled(list->count() > 0);
        dialog->notice()->showMessage(
            Tone::Neutral, list->count() > 0 ? QString()
                                             : PolicyDialog::tr("No workflow with a tier matches. An override starts "
                                                                "from a tier, which the Workflows screen gives."));
    };
    QObject::connect(search, &QLineEdit::textChanged, dialog, fill);
    QObject::connect(list, &QListWidget::itemDoubleClicked, dialog->confirmButton(), &QPushButton::click);
    QObject::connect(dialog->confirmButton(), &QPushButton::clicked, &draft, [&draft, dialog, list] {
        dialog->accept();
        if (const QListWidgetItem* item = list->currentItem())
            draft.select(draft.targetFor(item->data(Qt::UserRole).toString()));
    });
    fill();
    search->setFocus();
    dialog->resize(520, 440);
    dialog->open();
}

} // namespace belay::views

#include "policydialogs.moc"
