# Run as a script. Writes OUTPUT, a source file in which FUNCTION, declared by HEADER, lists the files of FOLDER.

file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*)
set(assets "")
foreach(name IN LISTS names)
    # Every byte is escaped, so that no text can end the literal.
    file(READ ${FOLDER}/${name} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND assets "        {\"${name}\", \"${bytes}\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include <${HEADER}>

std::span<const unvex::picture::Asset> ${FUNCTION}() {
    static constexpr unvex::picture::Asset assets[]{
${assets}    };
    return assets;
}
")
