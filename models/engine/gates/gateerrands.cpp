#include "models/engine/errand.h"
#include "models/engine/gates/gateanswer.h"
#include "models/engine/gates/gatekey.h"
#include "models/engine/gates/workflowchange.h"
#include "models/store/gates.h"

namespace belay::engine {

Errands gateErrands(store::Db& db, const Shift& shift)
{
    const store::Lease lease = shift.lease;
    Errands errands;
    const auto add = [&](const char* name, const std::vector<qint64>& keys, auto work) {
        for (const qint64 key : keys) {
            errands.push_back({name + QString::number(key), [=](store::Store& store, const std::stop_token& stop) {
                                   return work(store, lease, key, stop);
                               }});
        }
    };
    add("gate ", store::dueGates(db, lease.instance), attendToGate);
    add("workflow change ", store::openWorkflowChanges(db, lease.instance), carryOutChange);
    if (store::gateKey(db, lease.instance).isWanted) {
        errands.push_back({"gate credential", [lease](store::Store& store, const std::stop_token& stop) {
                               return provideGateCredential(store, lease, stop);
                           }});
    }
    return errands;
}

} // namespace belay::engine
