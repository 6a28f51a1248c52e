#pragma once

#include <QString>

#include <memory>
#include <optional>

namespace belay::store {

/// Makes what is missing of it, for its owner alone. Returns whether it is there.
bool createPrivateFolder(const QString& path);

/// The file that a path led to when this process opened it. SQLite goes on writing to a file that has been removed,
/// and makes an empty one for the next connection.
class OpenedFile {
public:
    /// Shared by all who hold the path open. For the first, a missing file and the folders above it are made, for
    /// their owner alone. Throws `Abort`.
    static std::shared_ptr<const OpenedFile> at(const QString& path);
    explicit OpenedFile(const QString& path);

    /// Throws `Abort` while the path leads to another file, or to none.
    void requireInPlace() const;

private:
    using Identity = std::optional<std::pair<quint64, quint64>>;
    Identity identityNow() const;

    const QByteArray m_path;
    const Identity m_identity;
};

} // namespace belay::store
