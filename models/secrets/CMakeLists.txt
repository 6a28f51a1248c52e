find_package(Qt6 REQUIRED COMPONENTS DBus)
find_package(Qt6Keychain REQUIRED)

add_library(belay_secrets STATIC
    keychain.cpp
    secretfile.cpp
    secrets.cpp)
target_link_libraries(belay_secrets PUBLIC belay_domain PRIVATE qt6keychain)
