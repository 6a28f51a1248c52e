#pragma once

#include "models/tables/policydraft.h"

#include <QFrame>

class QLabel;
class QPushButton;
class QVBoxLayout;

namespace belay::views {

class FlowLayout;
class Notice;
class Timeline;
class ValueEdit;

/// Every field of the selected rule, each with its problems beside it. In an override, a field that differs from the
/// tier is marked and can be reset.
class RuleEditor : public QFrame {
    Q_OBJECT

public:
    explicit RuleEditor(tables::PolicyDraft& draft);

    /// One whose text cannot be read, if there is any.
    QWidget* unreadField() const;
    /// Says what is wrong with that one, and returns whether there is one.
    bool focusUnreadField();
    /// `key` is the field of a problem, from the rule on.
    void focusField(const QString& key);

signals:
    void typingChanged();

private:
    struct Section {
        QWidget* whole;
        QVBoxLayout* column;
        FlowLayout* flow;
        QLabel* problems;
        /// It is of no use to a rule that never retries.
        bool isForRetries;
    };

    struct Entry {
        QString key;
        QString title;
        size_t section;
        QWidget* input;
        QPushButton* reset;
        std::function<void(const domain::TierRule&)> show;
    };

    void addSection(const QString& caption, bool isForRetries);
    /// Returns its row, which the last section holds.
    QWidget* addField(const QString& key, const QString& before, int width = 0, const QString& after = {});
    void addClasses();
    void addBudget(domain::ErrorClass errorClass, QAction* offer);
    void addFallbacks();
    void addSharedLimit();
    QPushButton* addEntry(const QString& key, const QString& title, QWidget* input,
                          std::function<void(const domain::TierRule&)> show);
    ValueEdit* valueEdit(std::function<Result<>(const QString&)> apply);
    Result<> apply(const QString& key, const QString& typed, const QString& gesture = {});
    void reset(const QString& key);
    void refresh();
    void showProblems();

    tables::PolicyDraft& m_draft;
    QLabel* m_caption;
    Notice* m_why;
    Timeline* m_timeline;
    QVBoxLayout* m_column;
    std::vector<Section> m_sections;
    std::vector<Entry> m_entries;
    std::vector<ValueEdit*> m_edits;
};

} // namespace belay::views
