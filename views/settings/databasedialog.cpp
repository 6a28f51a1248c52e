#include "views/settings/databasedialog.h"

#include "models/store/location.h"
#include "models/store/server.h"
#include "views/common/labels.h"
#include "views/common/parts.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLineEdit>
#include <QPromise>
#include <QPushButton>
#include <QThreadPool>
#include <QUrl>

namespace belay::views {

DatabaseDialog::DatabaseDialog(const QString& current, QWidget* parent)
    : QDialog(parent), m_location(new QLineEdit), m_password(new QLineEdit), m_caFile(new QLineEdit),
      m_browse(namedButton(tr("Browse…"), "browseDatabaseCa")), m_notice(new Notice("databaseNotice")),
      m_test(namedButton(tr("Test"), "testDatabase")),
      m_use(namedButton(tr("Use this database"), "useDatabase", Look::Primary))
{
    setObjectName("databaseDialog");
    setWindowTitle(tr("Choose the database"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_location->setPlaceholderText("postgresql://role@db.example.com/belay");
    if (store::isServer(current)) {
        m_location->setText(QUrl(store::withParameter(store::withParameter(current, "sslrootcert", {}), "password", {}))
                                .toString(QUrl::RemovePassword));
        if (current == store::rememberedLocation())
            m_location->setText(store::withParameter(m_location->text(), store::secretParameter, {}));
        m_caFile->setText(store::parameterOf(current, "sslrootcert"));
    }
    m_password->setEchoMode(QLineEdit::Password);
    m_password->setPlaceholderText(tr("Empty for the saved one, or that of ~/.pgpass"));
    m_caFile->setPlaceholderText(tr("Only for a private CA"));
    QPushButton* ownFile = namedButton(tr("My own file"), "ownDatabase");
    QPushButton* cancel = namedButton(tr("Cancel"), "cancelDatabase");

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(24, 20, 24, 20);
    column->setSpacing(6);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addStrut(540);
    column->addWidget(plainLabel(windowTitle(), Look::Title));
    column->addWidget(paragraphLabel(tr("A team shares a PostgreSQL database, in which each person has a login role. "
                                        "The choice is remembered, also for belay-cli. No data is copied."),
                                     Look::Muted));
    const auto addRow = [&](const QString& title, QLineEdit* field, const char* name, QWidget* beside) {
        field->setObjectName(name);
        field->setAccessibleName(title);
        auto* row = new QHBoxLayout;
        row->addWidget(field, 1);
        if (beside)
            row->addWidget(beside);
        column->addSpacing(6);
        column->addWidget(plainLabel(title, Look::Strong));
        column->addLayout(row);
    };
    addRow(tr("Address, or the path of a file"), m_location, "databaseAddress", ownFile);
    addRow(tr("Password"), m_password, "databasePassword", nullptr);
    addRow(tr("CA certificate"), m_caFile, "databaseCa", m_browse);
    column->addWidget(paragraphLabel(
        tr("The password goes to the keychain. A server on another machine is reached over verified TLS."),
        Look::Muted));
    column->addWidget(m_notice);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_test);
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(m_use);
    column->addSpacing(8);
    column->addLayout(buttons);
    m_use->setDefault(true);

    connect(m_location, &QLineEdit::textChanged, this, &DatabaseDialog::showFields);
    connect(ownFile, &QPushButton::clicked, this, [this] { m_location->setText(store::privateLocation()); });
    connect(m_browse, &QPushButton::clicked, this, [this] {
        auto* chooser = new QFileDialog(this, tr("CA certificate"));
        chooser->setAttribute(Qt::WA_DeleteOnClose);
        chooser->setFileMode(QFileDialog::ExistingFile);
        connect(chooser, &QFileDialog::fileSelected, m_caFile, &QLineEdit::setText);
        chooser->open();
    });
    connect(m_test, &QPushButton::clicked, this, [this] { start(false); });
    connect(m_use, &QPushButton::clicked, this, [this] { start(true); });
    connect(cancel, &QPushButton::clicked, this, &DatabaseDialog::reject);
    connect(&m_work, &QFutureWatcherBase::finished, this, &DatabaseDialog::conclude);
    showFields();
    m_location->setFocus();
}

void DatabaseDialog::reject()
{
    if (!m_isBusy || !m_isUsing)
        QDialog::reject();
}

void DatabaseDialog::showFields()
{
    const QString location = m_location->text().trimmed();
    for (QWidget* widget : QWidgetList{m_password, m_caFile, m_browse})
        widget->setEnabled(location.isEmpty() || store::isServer(location));
    for (QPushButton* button : {m_test, m_use})
        button->setEnabled(!location.isEmpty() && !m_isBusy);
}

void DatabaseDialog::start(bool uses)
{
    engine::DatabaseDraft draft{.location = m_location->text()};
    if (m_password->isEnabled()) {
        draft.password = m_password->text().toUtf8();
        draft.caFile = m_caFile->text().trimmed();
    }
    m_isBusy = true;
    m_isUsing = uses;
    showFields();
    m_notice->showMessage(Tone::Accent, tr("Connecting…"));
    const auto promise = std::make_shared<QPromise<Outcome>>();
    promise->start();
    m_work.setFuture(promise->future());
    QThreadPool::globalInstance()->start([promise, draft, uses] {
        promise->addResult(uses ? engine::useDatabase(draft) : engine::testDatabase(draft));
        promise->finish();
    });
}

void DatabaseDialog::conclude()
{
    m_isBusy = false;
    showFields();
    const Outcome report = m_work.result();
    if (!report) {
        m_notice->showMessage(Tone::Danger, report.error().message);
    } else if (m_isUsing) {
        accept();
        emit chosen(report->location);
    } else {
        using enum engine::DatabaseReport::Transport;
        const bool isSafe = report->transport == File || report->transport == Verified;
        m_notice->showMessage(isSafe ? Tone::Good : Tone::Warning, report->words());
    }
}

} // namespace belay::views
