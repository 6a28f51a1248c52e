#include "views/policy/tiertable.h"

#include "models/domain/language.h"
#include "models/tables/rulefields.h"
#include "views/common/badge.h"
#include "views/common/parts.h"
#include "views/common/words.h"

#include <QComboBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QStyledItemDelegate>

namespace belay::views {
namespace {

using domain::durationText;
using domain::Tier;
using domain::TierRule;

constexpr std::array tiers{Tier::L1, Tier::L2, Tier::L3, Tier::L4};
constexpr int rowPixels = 34;

/// The field that a cell edits; empty where it cannot be edited.
QString keyOf(int column, Tier tier, const TierRule& rule)
{
    switch (column) {
    case TierTable::Retries:
        return tier == Tier::L1 ? "" : "retries.count";
    case TierTable::Timeout:
        return rule.flowTimeoutMs == 0 && rule.requestTimeoutMs != 0 ? "timeouts.request" : "timeouts.flow";
    case TierTable::Alert:
        return "alert";
    case TierTable::Respond:
        return "respond_within";
    case TierTable::Takeover:
        return tier == Tier::L1 ? "" : "last_resort";
    default:
        return {};
    }
}

QString retriesText(const TierRule& rule)
{
    constexpr int mostListed = 4;
    if (rule.retries.count <= 0 || rule.budgets.empty())
        return TierTable::tr("never");
    QStringList waits;
    for (int retry = 1; retry <= std::min(rule.retries.count, mostListed); ++retry)
        waits << domain::translated(durationText(rule.retries.waitBefore(retry)));
    if (rule.retries.count > mostListed)
        waits << "…";
    return TierTable::tr("%1 × · %2").arg(rule.retries.count).arg(waits.join(TierTable::tr(", ")));
}

QString textOf(int column, Tier tier, const TierRule& rule)
{
    const QString key = keyOf(column, tier, rule);
    const QString words = key.isEmpty() ? QString() : domain::translated(tables::ruleField(key).words(rule));
    switch (column) {
    case TierTable::Name:
        return wordsFor(tier);
    case TierTable::Retries:
        return retriesText(rule);
    case TierTable::Timeout:
        return (key == "timeouts.flow" ? TierTable::tr("flow %1") : TierTable::tr("request %1")).arg(words);
    case TierTable::Takeover:
        if (tier == Tier::L1)
            return TierTable::tr("approval first");
        return rule.fallbacks.empty() ? words : TierTable::tr("fall back, %1").arg(words);
    default:
        return words;
    }
}

class CellDelegate : public QStyledItemDelegate {
public:
    CellDelegate(tables::PolicyDraft& draft, TierTable* table)
        : QStyledItemDelegate(table), m_draft(draft), m_table(table)
    {
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (index.column() == TierTable::Name) {
            const Tier tier = tiers.at(index.row());
            QRect area = option.rect.adjusted(10, 0, 0, 0);
            area.setLeft(paintBadge(*painter, area, badgeFor(tier), toneOf(tier)).right() + 8);
            painter->setFont(font(TextStyle::Strong));
            painter->setPen(colors().text);
            painter->drawText(area, Qt::AlignVCenter, index.data().toString().section(" · ", 1));
        }
        if (option.state & QStyle::State_HasFocus) {
            painter->setPen(colors().accent);
            painter->setBrush(Qt::NoBrush);
            painter->drawRoundedRect(QRectF(option.rect).adjusted(1.5, 2.5, -1.5, -3.5), 4, 4);
        }
        painter->restore();
    }

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem&, const QModelIndex& index) const override
    {
        const Tier tier = tiers.at(index.row());
        const TierRule rule = m_draft.ruleOf({tier});
        const tables::RuleField& field = tables::ruleField(keyOf(index.column(), tier, rule));
        QWidget* editor = nullptr;
        if (field.choices.empty()) {
            editor = new QLineEdit(field.text(rule), parent);
        } else {
            auto* choice = new QComboBox(parent);
            for (const tables::FieldChoice& one : field.choices)
                choice->addItem(one.words, one.name);
            choice->setCurrentIndex(choice->findData(field.text(rule)));
            connect(choice, &QComboBox::activated, m_table, qOverload<>(&QWidget::setFocus));
            editor = choice;
        }
        editor->setObjectName("cellEditor");
        editor->setAccessibleName(field.title);
        editor->setProperty("key", field.key);
        return editor;
    }

    /// A refresh leaves what is being typed alone.
    void setEditorData(QWidget*, const QModelIndex&) const override {}

    void setModelData(QWidget* editor, QAbstractItemModel*, const QModelIndex& index) const override
    {
        const auto* choice = qobject_cast<QComboBox*>(editor);
        const QString typed = choice ? choice->currentData().toString() : editor->property("text").toString();
        const tables::RuleField& field = tables::ruleField(editor->property("key").toString());
        domain::Policy policy = m_draft.policy();
        if (const Result<> read = field.read(policy.tiers.at(tiers.at(index.row())), typed); !read)
            return emit m_table->refused(field.title + ": " + read.error().message);
        m_draft.setPolicy(std::move(policy));
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        if (index.column() == TierTable::Name)
            option->text.clear();
    }

private:
    tables::PolicyDraft& m_draft;
    TierTable* m_table;
};

} // namespace

TierTable::TierTable(tables::PolicyDraft& draft) : QTableWidget(tiers.size(), ColumnCount), m_draft(draft)
{
    setObjectName("tierTable");
    setAccessibleName(tr("Tiers"));
    setHorizontalHeaderLabels({tr("Tier"), tr("Retries"), tr("Timeout"), tr("Alert (not sent)"), tr("Respond within"),
                               tr("Takeover"), tr("Workflows")});
    horizontalHeaderItem(Alert)->setToolTip(tr("Who is told. The channels and the rota are under Alerts."));
    horizontalHeaderItem(Workflows)->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
    for (int row = 0; row < rowCount(); ++row) {
        for (int column = 0; column < ColumnCount; ++column)
            setItem(row, column, new QTableWidgetItem);
        item(row, Workflows)->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
    }
    setItemDelegate(new CellDelegate(draft, this));
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setWordWrap(false);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(rowPixels);
    QHeaderView* header = horizontalHeader();
    header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header->setSectionsClickable(false);
    header->setHighlightSections(false);
    header->setFixedHeight(rowPixels);
    header->setSectionResizeMode(QHeaderView::Fixed);
    header->setDefaultSectionSize(132);
    header->resizeSection(Name, 190);
    header->resizeSection(Workflows, 92);
    for (const int column : {Retries, Takeover})
        header->setSectionResizeMode(column, QHeaderView::Stretch);
    setFixedHeight(rowPixels * (rowCount() + 1) + 4);

    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& selected) {
        if (!selected.isEmpty())
            m_draft.select({tiers.at(selected.front().top())});
    });
    connect(&draft, &tables::PolicyDraft::changed, this, &TierTable::refresh);
    refresh();
}

void TierTable::keyPressEvent(QKeyEvent* event)
{
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && state() != EditingState) {
        m_draft.select({tiers.at(std::max(currentRow(), 0))});
        edit(currentIndex(), AllEditTriggers, nullptr);
    } else {
        QTableWidget::keyPressEvent(event);
    }
}

void TierTable::refresh()
{
    for (int row = 0; row < rowCount(); ++row) {
        const Tier tier = tiers.at(row);
        const TierRule rule = m_draft.ruleOf({tier});
        const TierRule& saved = m_draft.base().policy.tiers.at(tier);
        for (int column = Name; column < Workflows; ++column) {
            const QString text = textOf(column, tier, rule);
            const QString before = textOf(column, tier, saved);
            const bool isEditable = m_draft.isEditable() && !keyOf(column, tier, rule).isEmpty();
            QTableWidgetItem* cell = item(row, column);
            cell->setText(text);
            cell->setFont(views::font(text == before ? TextStyle::Body : TextStyle::Strong));
            cell->setToolTip(text != before ? tr("Saved: %1").arg(before)
                             : isEditable   ? tr("Double-click, or press Enter, to edit")
                                            : QString());
            cell->setFlags(cell->flags().setFlag(Qt::ItemIsEditable, isEditable));
        }
        const QString path = tables::RuleTarget{tier}.path();
        if (std::ranges::any_of(m_draft.problems(), [&](const auto& one) { return one.field.startsWith(path); }))
            item(row, Name)->setText(wordsFor(tier) + ' ' + glyphFor(Tone::Warning));
        item(row, Workflows)->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
        item(row, Workflows)->setText(countText(std::ranges::count_if(m_draft.workflows(), [&](const auto& one) {
            return one.tier == tier && one.status != domain::WorkflowStatus::Deleted;
        })));
        if (m_draft.target() == tables::RuleTarget{tier} && !selectionModel()->isRowSelected(row))
            setCurrentCell(row, std::max(currentColumn(), 0),
                           QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }
    if (!m_draft.target().workflow.isEmpty())
        clearSelection();
}

} // namespace belay::views
