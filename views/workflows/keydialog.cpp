#include "views/workflows/keydialog.h"

#include "views/case/jsonview.h"
#include "views/common/labels.h"
#include "views/common/parts.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QPushButton>

namespace belay::views {

KeyDialog::KeyDialog(tables::Session& session, const engine::WorkflowId& workflow, const QString& subject, bool hasKey,
                     QWidget* parent)
    : QDialog(parent), m_fields(new JsonView(session, tr("The fields of a run"), "keyFields")),
      m_caption(plainLabel({}, Look::Caption)), m_choice(new ElidedLabel(Look::Strong)),
      m_notice(new Notice("keyNotice")), m_confirm(namedButton(tr("Use this field"), "useKey", Look::Primary))
{
    setObjectName("keyDialog");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Pick the business key"));
    setLook(m_fields, Look::Plain);
    m_fields->installEventFilter(this);
    m_choice->setObjectName("keyChoice");
    QLabel* subjectLabel = new ElidedLabel(Look::Muted);
    subjectLabel->setText(subject);
    QPushButton* none = namedButton(tr("Use no key"), "useNoKey");
    QPushButton* cancel = namedButton(tr("Cancel"), "cancelButton");

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(none);
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(m_confirm);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(20, 16, 20, 16);
    column->setSpacing(8);
    column->addWidget(plainLabel(windowTitle(), Look::Title));
    column->addWidget(subjectLabel);
    column->addWidget(paragraphLabel(
        tr("Click the field that stays the same when the caller sends the same work again, such as the order number. "
           "A field of the trigger is best: it is known even while a run is going. Belay keeps only a hash of it.")));
    column->addWidget(m_notice);
    column->addWidget(m_caption);
    column->addWidget(m_fields, 1);
    column->addWidget(m_choice);
    column->addLayout(buttons);
    none->setVisible(hasKey);
    resize(640, 600);

    connect(m_fields->selectionModel(), &QItemSelectionModel::currentChanged, this, &KeyDialog::pick);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(none, &QPushButton::clicked, this, [this] { finish({}); });
    connect(m_confirm, &QPushButton::clicked, this, [this] { finish(m_key); });
    pick({});
    m_fields->present({}, {}, {}, tr("Fetching a run…"));
    m_fields->setFocus();
    m_job = session.run(
        tables::Lane::Network, this,
        [workflow](store::Store& store, const std::stop_token& stop) {
            return engine::sampleRun(store, workflow, stop);
        },
        [this](const Result<engine::SampleRun>& sample) { present(sample); });
}

KeyDialog::~KeyDialog()
{
    m_job.cancel();
}

bool KeyDialog::eventFilter(QObject*, QEvent* event)
{
    const bool confirms = event->type() == QEvent::KeyPress && m_key.isSet() &&
                          static_cast<QKeyEvent*>(event)->matches(QKeySequence::InsertParagraphSeparator);
    if (confirms)
        finish(m_key);
    return confirms;
}

void KeyDialog::present(const Result<engine::SampleRun>& sample)
{
    if (!sample) {
        m_notice->showMessage(Tone::Danger, sample.error().message);
        return m_fields->present({}, {}, {}, tr("There is no run to pick from."));
    }
    m_sample = *sample;
    std::vector<tables::JsonRoot> roots;
    roots.reserve(m_sample.sources.size());
    for (const domain::KeySource& source : m_sample.sources)
        roots.push_back({source.node, source.item});
    m_caption->setText(roots.size() == 1
                           ? tr("The first item of %1 in execution %2")
                                 .arg(isolated(shortened(roots.front().label, 50)), QString::number(m_sample.execution))
                           : tr("The first item of each node in execution %1").arg(m_sample.execution));
    m_fields->present(m_sample.data, roots, {}, {});

    // A webhook's headers would push its body out of sight.
    const QAbstractItemModel& model = *m_fields->model();
    const QModelIndex trigger = roots.size() > 1 ? model.index(0, 0) : QModelIndex();
    for (int row = 0; row < model.rowCount(trigger); ++row) {
        const QModelIndex part = model.index(row, 0, trigger);
        m_fields->setExpanded(part, part.data() != "headers");
    }
}

void KeyDialog::pick(const QModelIndex& index)
{
    const auto* model = static_cast<const tables::JsonTreeModel*>(m_fields->model());
    const Json* value = index.isValid() ? model->valueAt(index).get() : nullptr;
    m_key = {};
    for (const domain::KeySource& source : m_sample.sources) {
        if (const auto field = std::ranges::find(source.fields, value, &domain::KeyField::value);
            field != source.fields.end())
            m_key = {source.node, field->pointer};
    }
    m_choice->setText(m_key.isSet() ? isolated(m_key.toString()) : tr("Choose a field with a text or a number."));
    m_confirm->setEnabled(m_key.isSet());
}

void KeyDialog::finish(const domain::BusinessKey& key)
{
    setEnabled(false);
    accept();
    emit chosen(key);
}

} // namespace belay::views
