#pragma once

#include "tests/support/services.h"
#include "views/common/parts.h"

#include <QApplication>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTemporaryDir>

#include <stdexcept>

// Drives widgets by their object names, with the mouse and the keyboard.
namespace belay::testing {

/// Keeps a test's settings and secrets out of the user's own. Create it before the first of either is used.
class PrivateHome {
public:
    PrivateHome()
    {
        qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        for (const char* variable : {"XDG_DATA_HOME", "XDG_CONFIG_HOME"})
            qputenv(variable, m_folder.path().toUtf8());
    }

    QString file(const QString& name) const { return m_folder.filePath(name); }

private:
    QTemporaryDir m_folder;
};

/// The one that shows, where several have the name.
template <typename Widget = QWidget>
Widget* part(const QWidget& root, const QString& name)
{
    const QList<Widget*> found = root.findChildren<Widget*>(name);
    if (found.isEmpty())
        throw std::runtime_error("There is no widget named " + name.toStdString());
    const auto shown = std::ranges::find_if(found, &QWidget::isVisible);
    return shown == found.end() ? found.front() : *shown;
}

inline bool shows(const QWidget& root, const QString& name)
{
    return std::ranges::any_of(root.findChildren<QWidget*>(name), &QWidget::isVisible);
}

/// Of a label, a button, a notice or a text field, without the marks that fence right-to-left text.
inline QString textOf(const QWidget& root, const QString& name)
{
    if (!shows(root, name))
        return {};
    const QWidget* widget = part(root, name);
    const auto* notice = qobject_cast<const views::Notice*>(widget);
    QString text =
        notice ? notice->text() : widget->property("text").toString() + widget->property("plainText").toString();
    return text.remove(QChar(0x2068)).remove(QChar(0x2069));
}

inline bool waitForText(const QWidget& root, const QString& name, const QString& words)
{
    const bool isThere = waitUntil([&] { return textOf(root, name).contains(words); }, name + " to say: " + words);
    if (!isThere)
        qInfo().noquote() << name << "says:" << textOf(root, name);
    return isThere;
}

/// Waits until the button can be clicked.
inline QPushButton* readyButton(const QWidget& root, const QString& name)
{
    waitUntil([&] { return shows(root, name) && part(root, name)->isEnabled(); }, name + " to be enabled");
    return part<QPushButton>(root, name);
}

inline void click(const QWidget& root, const QString& name)
{
    QTest::mouseClick(readyButton(root, name), Qt::LeftButton);
}

/// So that the next action on a case is not taken for the second half of a double click.
inline void outwaitDoubleClick()
{
    QTest::qWait(QApplication::doubleClickInterval() + 20);
}

inline void type(const QWidget& root, const QString& name, const QString& text)
{
    auto* field = part<QLineEdit>(root, name);
    field->selectAll();
    QTest::keyClicks(field, text);
}

inline void giveReason(const QWidget& root, const QString& reason)
{
    if (!waitUntil([&] { return shows(root, "reasonDialog"); }, "the question for a reason"))
        return;
    type(root, "reason", reason);
    click(root, "confirmButton");
}

/// Sends the replay whose plan is on show.
inline void sendPlan(const QWidget& root, const QString& reason)
{
    if (!waitForText(root, "planStatus", "What will happen"))
        return;
    type(root, "replayReason", reason);
    click(root, "sendButton");
}

} // namespace belay::testing
