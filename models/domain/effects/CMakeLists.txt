target_sources(belay_domain PRIVATE
    effecttable.cpp
    expression.cpp
    httprequest.cpp
    operationdefaults.cpp
    sourcecode.cpp)
