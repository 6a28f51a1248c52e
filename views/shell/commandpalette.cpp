#include "views/shell/commandpalette.h"

#include "models/domain/cases/searchtext.h"
#include "views/theme/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QRegularExpression>
#include <QTreeWidget>

namespace belay::views {
namespace {

bool isOnScreen(const QAction& action)
{
    const QObject* owner = action.parent();
    while (owner && (!owner->isWidgetType() || qobject_cast<const QMenu*>(owner)))
        owner = owner->parent();
    const auto* widget = static_cast<const QWidget*>(owner);
    return widget && widget->isVisible() && widget->isEnabled();
}

QString titleOf(const QAction& action)
{
    static const QRegularExpression mnemonic("&(.)");
    const auto* menu = qobject_cast<const QMenu*>(action.parent());
    QString title = menu && !menu->title().isEmpty() ? menu->title() + ": " + action.text() : action.text();
    return title.replace(mnemonic, "\\1") + (action.isChecked() ? " ✓" : "");
}

} // namespace

CommandPalette::CommandPalette(QWidget* window)
    : QFrame(window, Qt::Popup), m_search(new QLineEdit), m_list(new QTreeWidget)
{
    setObjectName("commandPalette");
    setAccessibleName(tr("Commands"));
    setAttribute(Qt::WA_DeleteOnClose);
    // A click that closes it must not also press what lies behind.
    setAttribute(Qt::WA_NoMouseReplay);
    collect(*window);

    m_search->setObjectName("paletteSearch");
    m_search->setAccessibleName(tr("Find a command"));
    m_search->setPlaceholderText(tr("Type a command, a filter or a workflow"));
    m_search->installEventFilter(this);
    m_list->setObjectName("paletteList");
    m_list->setAccessibleName(tr("Matching commands"));
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    setLook(m_list, Look::Bare);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 8, 8, 8);
    column->addWidget(m_search);
    column->addWidget(m_list);

    connect(m_search, &QLineEdit::textChanged, this, &CommandPalette::showMatches);
    connect(m_search, &QLineEdit::returnPressed, this, &CommandPalette::runCurrent);
    connect(m_list, &QTreeWidget::itemClicked, this, &CommandPalette::runCurrent);
    showMatches();
    resize(560, 410);
    move(window->mapToGlobal(QPoint((window->width() - width()) / 2, 70)));
    m_search->setFocus();
}

bool CommandPalette::eventFilter(QObject*, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key != Qt::Key_Up && key != Qt::Key_Down && key != Qt::Key_PageUp && key != Qt::Key_PageDown)
        return false;
    QApplication::sendEvent(m_list, event);
    return true;
}

void CommandPalette::collect(const QWidget& window)
{
    for (QAction* action : window.findChildren<QAction*>()) {
        if (action->isEnabled() && !action->text().isEmpty() && !action->menu() && isOnScreen(*action))
            m_commands.push_back({titleOf(*action), action});
    }
    // Those with a key come first, and among them the screen's own.
    std::ranges::stable_sort(m_commands, {}, [&](const Command& one) {
        return std::pair(one.action->shortcut().isEmpty(), one.action->parent() == &window);
    });
}

void CommandPalette::showMatches()
{
    const QStringList terms = domain::searchTerms(m_search->text());
    QList<QTreeWidgetItem*> starting;
    QList<QTreeWidgetItem*> others;
    for (size_t i = 0; i < m_commands.size(); ++i) {
        const Command& command = m_commands[i];
        const QString folded = domain::foldForSearch(command.title);
        if (!command.action || !std::ranges::all_of(terms, [&](const QString& term) { return folded.contains(term); }))
            continue;
        auto* item =
            new QTreeWidgetItem({command.title, command.action->shortcut().toString(QKeySequence::NativeText)});
        item->setData(0, Qt::UserRole, static_cast<int>(i));
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        item->setForeground(1, colors().muted);
        (folded.startsWith(terms.value(0)) ? starting : others) << item;
    }
    if (starting.isEmpty() && others.isEmpty()) {
        others << new QTreeWidgetItem({tr("No command matches.")});
        others.first()->setFlags(Qt::NoItemFlags);
    }
    m_list->clear();
    m_list->addTopLevelItems(starting + others);
    // With nothing typed, a stray Enter runs nothing.
    if (!terms.isEmpty())
        m_list->setCurrentItem(m_list->topLevelItem(0));
}

void CommandPalette::runCurrent()
{
    const QTreeWidgetItem* item = m_list->currentItem();
    if (!item || item->isDisabled())
        return;
    const QPointer<QAction> action = m_commands.at(item->data(0, Qt::UserRole).toUInt()).action;
    close();
    if (action && action->isEnabled())
        action->trigger();
}

} // namespace belay::views
