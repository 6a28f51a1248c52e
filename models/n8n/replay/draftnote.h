#pragma once

#include "models/domain/json.h"

#include <optional>

// Each workflow that Belay writes for a replay carries a sticky note. In an edited draft the note holds the draft that
// it replaced: Belay may store nothing unredacted, and n8n prunes its history.
namespace belay::n8n {

struct DraftNote {
    /// Names the journal's entry.
    QString token;
    /// Milliseconds since 1970.
    qint64 writtenAt = 0;
    /// n8n's ids of the version that the replay's workflow was made from, and of the draft that it replaced.
    QString madeFrom;
    QString replaced;
    /// Those whose parameters differ from that version.
    QStringList editedNodes;
};

/// `workflow` with a note. `saved` is the draft to put back; null for a copy.
Json withNote(Json workflow, const DraftNote& note, const Json& saved);
Json withoutNote(Json workflow);

std::optional<DraftNote> noteIn(const Json& workflow);

/// The draft that the note holds; null without one.
Json draftInNote(const Json& workflow);

/// Whether the workflow still is as Belay wrote it with its note.
bool isAsWritten(const Json& workflow);

/// But for Belay's note, and for what n8n adds as it saves.
bool hasSameContent(const Json& workflow, const Json& other);

/// What a PUT needs to make `content` the draft of `current`, and change nothing else.
Json draftBody(const Json& content, const Json& current);

/// Of what bears on a run: not of positions, notes, ids or the order of keys.
QString contentDigest(const Json& workflow);
QString settingsDigest(const Json& workflow);

} // namespace belay::n8n
