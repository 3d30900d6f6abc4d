cmake_minimum_required(VERSION 3.22)
project(nim LANGUAGES CXX)

find_package(plywood 1 REQUIRED)
add_executable(nim nim.cpp)
target_link_libraries(nim PRIVATE plywood::plywood)
