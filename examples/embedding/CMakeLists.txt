cmake_minimum_required(VERSION 3.25)
project(Simplify LANGUAGES CXX)

find_package(Flambdascope 0.1 REQUIRED)
add_executable(simplify simplify.cpp)
target_link_libraries(simplify PRIVATE Flambdascope::core)
