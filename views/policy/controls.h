#pragma once

#include "models/domain/result.h"

#include <QLayout>
#include <QLineEdit>

class QFrame;
class QVBoxLayout;

namespace belay::views {

/// Lays its items out as words in a paragraph.
class FlowLayout : public QLayout {
public:
    FlowLayout() { setContentsMargins({}); }
    ~FlowLayout() override { qDeleteAll(m_items); }

    void addItem(QLayoutItem* item) override { m_items << item; }
    int count() const override { return static_cast<int>(m_items.size()); }
    QLayoutItem* itemAt(int index) const override { return m_items.value(index); }
    QLayoutItem* takeAt(int index) override { return index < count() ? m_items.takeAt(index) : nullptr; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override { return arrange({0, 0, width, 0}, false); }
    QSize sizeHint() const override { return minimumSize(); }
    QSize minimumSize() const override;
    void setGeometry(const QRect& area) override;

private:
    int arrange(const QRect& area, bool moves) const;

    QList<QLayoutItem*> m_items;
};

/// A field whose value counts while it is typed. While its text cannot be read, the value from before the typing holds.
/// Up and Down step a whole number, and Undo is left to the screen.
class ValueEdit : public QLineEdit {
    Q_OBJECT

public:
    /// `apply` returns why it cannot read the text.
    explicit ValueEdit(std::function<Result<>(const QString&)> apply);

    /// Leaves what is typed alone, unless the value has changed in another way.
    void setValue(const QString& value);
    void dropTyping();
    /// Why the text cannot be read; empty where it can.
    const QString& fault() const { return m_fault; }
    /// Whether typing has ended, so that it is time to speak of a fault.
    bool isSettled() const { return !m_before; }

signals:
    void faultChanged();
    void finished();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void take(const QString& typed);

    std::function<Result<>(const QString&)> m_apply;
    QString m_value;
    std::optional<QString> m_before;
    QString m_fault;
    bool m_isApplying = false;
};

/// Without margins.
QWidget* inRow(const QWidgetList& widgets);

/// Makes `frame` a card that starts with `caption`, and returns its column.
QVBoxLayout* makeCard(QFrame* frame, QWidget* caption);

/// Deletes later, since one of them may be in the middle of its own click.
void clearWidgets(QLayout* layout);

/// Puts the controls in `parent` in the order of their layouts, after some were made late.
void restoreTabOrder(QWidget* parent);

void markInvalid(QWidget* input, bool isInvalid);

} // namespace belay::views
