#pragma once

#include "models/domain/cases/role.h"
#include "models/domain/readiness/readiness.h"
#include "views/theme/colors.h"

#include <QScrollArea>

class QBoxLayout;

namespace belay::views {

/// Of the gravest finding.
Tone toneOf(const domain::Readiness& readiness);

/// One workflow's findings, folded by rule, with a button where Belay can mend one.
class FindingList : public QScrollArea {
    Q_OBJECT

public:
    FindingList();

    /// Offers what `role` may do, and nothing to a viewer. The same again leaves the focus and the scroll bar alone.
    void present(const domain::Readiness& readiness, domain::Role role);
    /// In place of a list.
    void presentText(const QString& text);

signals:
    void tierChosen(belay::domain::Tier tier);
    void ownerWanted();
    void gateWanted(const QString& beforeNode);

private:
    QBoxLayout* startPage();
    void addGroup(QBoxLayout* column, const domain::FindingGroup& group, domain::Role role);
    void addButton(QBoxLayout* column, const QString& text, const QString& objectName,
                   const std::function<void()>& act);

    std::optional<std::pair<domain::Readiness, domain::Role>> m_shown;
};

} // namespace belay::views
