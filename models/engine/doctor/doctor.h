#pragma once

#include "models/domain/names.h"

#include <stop_token>

namespace belay::engine {

/// A `Problem` keeps Belay from doing its job. With a `Warning` it works, but not fully or not safely.
enum class Grade { Ok, Note, Warning, Problem };
domain::Names namesOf(Grade);

/// Its sentences hold no secret, and nothing of a run's data.
struct Diagnosis {
    Grade grade = Grade::Ok;
    /// "database", "instance NAME", "channel NAME" or "channels".
    QString subject;
    /// A word for scripts, such as "scopes".
    QString check;
    QString message;
    /// What to do; each warning and problem has it.
    QString advice;
};

enum class CheckupDepth {
    /// Leaves out what takes long on a large database.
    Quick,
    Thorough,
};

/// Checks the database, each instance and each channel. It only reads: it neither creates nor migrates a database, and
/// sends no alert. It waits for n8n and for the keychain.
std::vector<Diagnosis> checkUp(const QString& location, CheckupDepth depth, const std::stop_token& stop = {});

} // namespace belay::engine
