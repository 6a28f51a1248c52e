#pragma once

#include "models/tables/reloader.h"
#include "views/common/parts.h"

class QBoxLayout;
class QLineEdit;
class QTreeWidget;

// What the tabs of the Alerts screen share.
namespace belay::views {

/// A tab that is read again each second while it shows, since most of what it shows changes without an entry in the
/// log.
class AlertPage : public QWidget {
    Q_OBJECT

public:
    explicit AlertPage(tables::Session& session);

protected:
    /// `show` gets what `read(store::Db&)` gives, whenever that has changed. Call it once.
    template <typename Read, typename Show>
    void follow(Read read, Show show)
    {
        using Data = std::invoke_result_t<Read, store::Db&>;
        m_reloader.emplace(
            m_session, tables::Lane::Quick, this,
            [read](store::Store& store, const std::stop_token&) { return store.read(read); },
            [show, shown = std::make_shared<std::optional<Data>>()](const Result<Data>& fresh) {
                // A database that cannot be read shows in the status bar.
                if (fresh && std::exchange(*shown, *fresh) != *fresh)
                    show(*fresh);
            });
    }

    /// Runs `work(store::Store&)`, and shows its error.
    void command(const std::function<Result<>(store::Store&)>& work);

    void reload();
    void showEvent(QShowEvent* event) override;
    tables::Session& session() const { return m_session; }
    /// It starts with the place for errors.
    QBoxLayout* column() const { return m_column; }

private:
    tables::Session& m_session;
    Notice* m_notice;
    QBoxLayout* m_column;
    std::optional<tables::Reloader> m_reloader;
};

/// The last column takes the rest of the width.
QTreeWidget* alertTable(const QString& objectName, const QString& accessibleName,
                        const std::vector<std::pair<QString, int>>& titlesAndWidths);

struct AlertTableRow {
    qint64 key = 0;
    QStringList cells;
};
/// Keeps the current row and the scrolling.
void fillAlertTable(QTreeWidget& table, const std::vector<AlertTableRow>& rows);
/// 0 without a current row.
qint64 currentAlertKey(const QTreeWidget& table);

QLineEdit* alertField(const QString& objectName, const QString& accessibleName, const QString& placeholder);

/// A null widget stands for a stretch.
QBoxLayout* alertRow(const QWidgetList& widgets);

} // namespace belay::views
