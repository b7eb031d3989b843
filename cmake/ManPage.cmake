# A script that writes Output from Template. The options come from the --help of
# Program, so that the two cannot drift apart.

cmake_minimum_required(VERSION 3.25)

execute_process(COMMAND ${Program} --help OUTPUT_VARIABLE Help
  COMMAND_ERROR_IS_FATAL ANY)
if(NOT Help MATCHES "\nOPTIONS:(\n.*)")
  message(FATAL_ERROR "${Program} --help lists no options")
endif()

string(REPLACE "\\" "\\e" Options "${CMAKE_MATCH_1}")
# The heading of a category, an option, and one of an option's values.
string(REGEX REPLACE "\n([A-Z][^\n]*):\n" "\n.SS \\1\n" Options "${Options}")
string(REGEX REPLACE "\n  (-[^ \n]+( <[^>\n]+>)?) +- "
  "\n.TP\n\\\\fB\\1\\\\fR\n" Options "${Options}")
string(REGEX REPLACE "\n +=([^ \n]+) +- +" "\n.br\n\\\\fB\\1\\\\fR: " Options "${Options}")
string(REGEX REPLACE "<([^>\n]+)>" "\\\\fI\\1\\\\fR" Options "${Options}")
string(REGEX REPLACE "\n[\n ]+" "\n" Options "${Options}")
string(REPLACE "-" "\\-" Options "${Options}")
string(STRIP "${Options}" Options)

configure_file(${Template} ${Output} @ONLY)
# An unchanged page must still be newer than the program.
file(TOUCH ${Output})
