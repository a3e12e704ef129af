# shellcheck shell=bash
# The licences that must be distributed with a built program. Needs lib/setup.sh.

# gather_licences DIR [CARGO_TREE_OPTION...]: copies ours, the fonts' and those of the linked crates.
gather_licences() {
    local folder=$1/licences name version terms file
    mkdir -p "$folder"
    cp "${root:?}/LICENSE" "$1"
    cp "$root"/docs/licences/* "$folder"
    workspace_cargo tree --edges normal,no-proc-macro --prefix none --format '{p} {l}' "${@:2}" |
        sed '/^gomoku/d; /^$/d; s/ (\*)$//' | sort -u >"$folder/crates.txt"
    while read -r name version terms; do
        [[ $terms ]] || die "$name states no licence"
        for file in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-${version#v}"/{LICEN,COPY,NOTICE}*; do
            [[ ! -f $file ]] || install -D -m 644 "$file" "$folder/$name/${file##*/}"
        done
    done <"$folder/crates.txt"
}
