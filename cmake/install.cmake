# What `cmake --install` and CPack deliver: the programs, the manual, and the board core and rules as a library.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS sanban-shogi sanban-othello sanban-puyo sanban-match)
set(manual ${CMAKE_INSTALL_DATAROOTDIR}/doc/sanban)
install(FILES README.md DESTINATION ${manual})
install(DIRECTORY docs DESTINATION ${manual})
if(SANBAN_LIBRARY_SOURCES)
  # The programs hold this library, whose licence asks to travel with it.
  install(FILES /usr/share/doc/libfmt-dev/copyright DESTINATION ${manual}/licenses RENAME fmt.txt)
endif()

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/sanban)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Sanban)

# Installs `target` as Sanban::<name>, with the headers in `folder`.
function(sanban_install_library target name folder)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} OUTPUT_NAME sanban_${name})
  target_compile_features(${target} INTERFACE cxx_std_20)
  install(TARGETS ${target} EXPORT Sanban INCLUDES DESTINATION ${headers})
  install(DIRECTORY ${folder}/ DESTINATION ${headers}/${folder} FILES_MATCHING PATTERN *.h)
endfunction()

sanban_install_library(sanban_board board common/board)
install(FILES common/input_error.h common/random.h DESTINATION ${headers}/common)
install(FILES common/platform/isa.h DESTINATION ${headers}/common/platform)
install(FILES common/text/words.h DESTINATION ${headers}/common/text)
foreach(game shogi othello puyo)
  sanban_install_library(${game}_rules_portable ${game}_rules engines/${game}/rules)
endforeach()

install(EXPORT Sanban NAMESPACE Sanban:: FILE SanbanTargets.cmake DESTINATION ${package})
write_basic_package_version_file(SanbanConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/SanbanConfig.cmake ${PROJECT_BINARY_DIR}/SanbanConfigVersion.cmake DESTINATION ${package})

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME sanban)
set(CPACK_PACKAGE_FILE_NAME sanban-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Engines for shogi, Othello and Puyo Puyo, and a tournament runner")
set(CPACK_PACKAGE_CONTACT "The Sanban project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "They speak USI, GTP, NBoard and UPI on standard input and output.")
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libfmt-dev)
include(CPack)
