# Sums `gcov --stdout` by folder, and fails if one of `folders` has less than `least` percent of its lines run.
BEGIN { FS = ":" }
$3 == "Source" { file = $4; sub(/^\.\//, "", file) }
$2 + 0 > 0 && $1 !~ /-$/ { ran[file ":" $2 + 0] += $1 ~ /[0-9]/ }
END {
  for (line in ran) {
    folder = substr(line, 1, index(line, "/") - 1)
    total[folder]++
    covered[folder] += ran[line] > 0
  }
  count = split(folders, names, " ")
  for (i = 1; i <= count; i++) {
    percent = total[names[i]] ? 100 * covered[names[i]] / total[names[i]] : 0
    printf "%-9s %5.1f%% of %d lines\n", names[i] "/", percent, total[names[i]]
    failed += percent < least
  }
  exit failed > 0
}
