# Each layer links only to those listed before it.
add_subdirectory(domain)
