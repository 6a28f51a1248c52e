#include "views/audit/auditscreen.h"

#include "models/domain/language.h"
#include "views/audit/auditfilterbar.h"
#include "views/audit/audittools.h"
#include "views/common/emptystate.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/timetext.h"
#include "views/theme/icons.h"

#include <QDateTime>
#include <QGridLayout>
#include <QHeaderView>
#include <QHelpEvent>
#include <QPushButton>
#include <QScrollBar>
#include <QStackedLayout>
#include <QStyledItemDelegate>
#include <QTableView>
#include <QTextEdit>
#include <QTextTable>
#include <QToolTip>

namespace belay::views {
namespace {

using tables::AuditModel;

class EntryDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QString displayText(const QVariant& value, const QLocale&) const override
    {
        return value.typeId() == QMetaType::QDateTime ? localTime(value.toDateTime().toMSecsSinceEpoch())
                                                      : value.toString();
    }

    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem&,
                   const QModelIndex& index) override
    {
        const QVariant value = index.data();
        if (index.column() == AuditModel::Time)
            QToolTip::showText(event->globalPos(), timeWithZone(value.toDateTime().toMSecsSinceEpoch()), view);
        else
            QToolTip::showText(event->globalPos(),
                               index.column() > AuditModel::Case ? plainToolTip(value.toString()) : "", view);
        return true;
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        option->text = withoutBidiControls(option->text);
        const int column = index.column();
        if (column == AuditModel::Number || column == AuditModel::Time || column == AuditModel::Change ||
            (column == AuditModel::Actor && option->text == store::engineActor))
            option->palette.setColor(QPalette::Text, colors().muted);
        if (column == AuditModel::Action)
            option->font.setWeight(QFont::DemiBold);
    }
};

} // namespace

AuditScreen::AuditScreen(tables::Session& session, QWidget* parent)
    : QWidget(parent), m_model(new AuditModel(session, this)), m_filters(new AuditFilterBar(session)),
      m_pages(new QStackedLayout), m_table(new QTableView), m_empty(new EmptyState), m_details(new QFrame),
      m_heading(new ElidedLabel(Look::Strong)), m_openCase(namedButton(tr("Open the case"), "openCase", Look::Link)),
      m_fields(new QTextEdit)
{
    setObjectName("auditScreen");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(20, 12, 20, 14);
    column->setSpacing(10);
    column->addWidget(new AuditTools(session, [this] { return m_model->filter(); }));
    column->addWidget(m_filters);
    column->addLayout(m_pages, 1);
    column->addWidget(m_details);
    m_pages->addWidget(m_table);
    m_pages->addWidget(m_empty);
    setFocusProxy(m_table);
    buildTable();
    buildDetails();

    connect(m_filters, &AuditFilterBar::changed, this, [this] { m_model->setFilter(m_filters->filter()); });
    connect(m_filters, &AuditFilterBar::tableRequested, this, [this] {
        if (!m_table->isVisible())
            return;
        m_table->setFocus();
        m_table->selectRow(0);
    });
    connect(m_empty, &EmptyState::actionTriggered, m_filters, &AuditFilterBar::clear);
    connect(m_model, &AuditModel::readEnded, this, &AuditScreen::showState);
}

void AuditScreen::showEvent(QShowEvent*)
{
    m_model->setLive(true);
}

void AuditScreen::hideEvent(QHideEvent*)
{
    m_model->setLive(false);
}

void AuditScreen::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        showDetails();
}

void AuditScreen::buildTable()
{
    m_table->setObjectName("auditTable");
    m_table->setAccessibleName(tr("Audit log"));
    m_table->setModel(m_model);
    m_table->setItemDelegate(new EntryDelegate(m_table));
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setShowGrid(false);
    m_table->setWordWrap(false);
    m_table->setTabKeyNavigation(false);
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 14);
    QHeaderView* header = m_table->horizontalHeader();
    header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header->setHighlightSections(false);
    header->setStretchLastSection(true);
    // In widths of a digit.
    constexpr int widths[] = {8, 15, 10, 17, 13, 27};
    for (int column = 0; column < std::ssize(widths); ++column)
        header->resizeSection(column, widths[column] * fontMetrics().horizontalAdvance('0'));

    connect(m_table, &QTableView::activated, this, &AuditScreen::openCase);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &AuditScreen::showDetails);
    connect(m_model, &AuditModel::modelReset, this, [this] {
        m_table->scrollToTop();
        showDetails();
    });
    // What a person has scrolled to stays where it is when newer entries come in.
    connect(m_model, &AuditModel::rowsInserted, this, [this](const QModelIndex&, int first, int last) {
        QScrollBar* bar = m_table->verticalScrollBar();
        if (const int top = bar->value(); first == 0 && top > 0) {
            bar->setMaximum(bar->maximum() + last + 1);
            bar->setValue(top + last + 1);
        }
    });
}

void AuditScreen::buildDetails()
{
    setLook(m_details, Look::Card);
    m_details->setFixedHeight(fontMetrics().height() * 11);
    m_fields->setObjectName("auditDetails");
    m_fields->setAccessibleName(tr("The selected entry"));
    m_fields->setReadOnly(true);
    m_fields->setUndoRedoEnabled(false);
    m_fields->document()->setDocumentMargin(0);
    setLook(m_fields, Look::Bare);
    auto* grid = new QGridLayout(m_details);
    grid->setContentsMargins(14, 8, 10, 8);
    grid->setVerticalSpacing(2);
    grid->addWidget(m_heading, 0, 0);
    grid->addWidget(m_openCase, 0, 1);
    grid->addWidget(m_fields, 1, 0, 1, 2);
    grid->setColumnStretch(0, 1);
    grid->setRowMinimumHeight(0, 24);
    m_details->hide();
    connect(m_openCase, &QPushButton::clicked, this, &AuditScreen::openCase);
}

const store::AuditEntry* AuditScreen::currentEntry() const
{
    const QItemSelection selection = m_table->selectionModel()->selection();
    return selection.isEmpty() ? nullptr : &m_model->entry(selection.front().top());
}

void AuditScreen::showState(const QString& problem)
{
    if (!problem.isEmpty()) {
        m_empty->setContent(icon("exclamation-triangle"), tr("The log cannot be read"), problem);
    } else if (m_model->filter() == store::AuditFilter()) {
        m_empty->setContent(icon("journal-text"), tr("Nothing is logged yet"),
                            tr("Each new case, decision and replay will stand here."));
    } else {
        m_empty->setContent(icon("funnel"), tr("No entry matches"), tr("The filters leave out every entry."),
                            tr("Clear the filters"));
    }
    m_pages->setCurrentIndex(problem.isEmpty() && m_model->rowCount() > 0 ? 0 : 1);
}

void AuditScreen::showDetails()
{
    const store::AuditEntry* entry = currentEntry();
    m_details->setVisible(entry != nullptr);
    if (!entry)
        return;
    m_heading->setText(tr("No. %1 · %2 by %3 · %4")
                           .arg(QString::number(entry->seq), domain::translated(entry->action), isolated(entry->actor),
                                timeWithZone(entry->at)));
    m_openCase->setVisible(!entry->caseName.isEmpty());

    QList<std::pair<QString, QString>> fields{{tr("Case"), entry->caseName}, {tr("Reason"), entry->reason},
                                              {tr("Before"), entry->before}, {tr("After"), entry->after},
                                              {tr("Hash"), entry->hash},     {tr("Previous"), entry->previousHash}};
    fields.removeIf([](const auto& field) { return field.second.isEmpty(); });
    QTextTableFormat borderless;
    borderless.setBorder(0);
    borderless.setCellSpacing(0);
    borderless.setCellPadding(1);
    borderless.setColumnWidthConstraints({QTextLength(QTextLength::FixedLength, 80), QTextLength()});
    QTextCharFormat muted;
    muted.setForeground(colors().muted);
    m_fields->clear();
    QTextCursor cursor(m_fields->document());
    cursor.insertTable(std::max(1, static_cast<int>(fields.size())), 2, borderless);
    for (const auto& field : fields) {
        cursor.insertText(field.first, muted);
        cursor.movePosition(QTextCursor::NextCell);
        // An export has the whole of a longer one.
        cursor.insertText(shortened(withoutBidiControls(field.second), 20'000), QTextCharFormat());
        cursor.movePosition(QTextCursor::NextCell);
    }
    m_fields->moveCursor(QTextCursor::Start);
}

void AuditScreen::openCase()
{
    if (const store::AuditEntry* entry = currentEntry(); entry && !entry->caseName.isEmpty())
        emit caseRequested(entry->caseName);
}

} // namespace belay::views
