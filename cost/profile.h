/* Profiles: what a group of ops costs. docs/cost-model.md explains the model.
 *
 * Costs are deterministic for a given fingerprint, and are whole multiples of a small power of two, so sums
 * of them are exact in any order. A profile serves one thread at a time. */
#pragma once

#include "base/diag.h"
#include "base/progress.h"
#include "ir/contraction.h"
#include "kernels/group.h"

typedef struct Profile Profile;

/* Appends a module whose function `main` is the program. */
typedef void ProgramPrinter(Ir *ir, const Program *program, Text *out);

typedef struct {
  const char *name;      /* "bytes", "host" (also NULL), "iree", or the path of a file that `tune` exported */
  uint32_t threads;      /* 0 means 1, or whatever a file was measured with */
  bool exact;            /* price the kernels that keep to exact arithmetic */
  ProgramPrinter *print; /* needed by `iree` */
} ProfileOptions;

/* NULL on failure. `host` prices by rough defaults until cost/tuning.h has given it a model. */
Profile *profile_open(const ProfileOptions *options, Diag *diag);
void profile_close(Profile *profile);

/* "seconds" or "bytes". */
const char *profile_unit(const Profile *profile);
/* Whether a group with an init or an epilogue can be cheaper than its ops apart. */
bool profile_fuses(const Profile *profile);
/* Whether profile_measure can turn guesses into measurements. */
bool profile_measures(const Profile *profile);
/* While it is set, nothing is timed by another profile of this user on this machine. Waits for its turn. */
void profile_declare_work(Profile *profile, bool working);

/* Equal for profiles that price alike and propose the same tiles, in any process. */
typedef struct {
  uint64_t low, high;
} Fingerprint;
Fingerprint profile_fingerprint(const Profile *profile);
/* The same, but blind to the kernels measured since the model was fitted. */
Fingerprint profile_model_fingerprint(const Profile *profile);

/* What the groups being priced belong to. */
typedef struct {
  Ir *ir;
  const Symbols *symbols; /* may be NULL */
  double weight_bytes;    /* of the whole program, which decides the cache that weights come from */
  bool by_model_alone;    /* ignore what has been measured */
} CostScope;

/* The scope of a program and of all that are equal to it. */
CostScope cost_scope(Ir *ir, const Program *program, const Symbols *symbols);

typedef struct {
  double cost;
  bool guessed; /* by the model; false if it was measured or counted, or needs no kernel */
} Price;

/* Of one call. Views and leaves cost 0. A generic with several outputs is charged for all of them. The
 * caller decides what is work on weights, and sets Group.weights. Takes up to 0.2 ms; see PriceCache. */
Price profile_price(const Profile *profile, const CostScope *scope, const Group *group);

/* Prices each group of a scope once, and quickly again after the profile has learned something. Set only the
 * first two fields. */
typedef struct {
  const Profile *profile;
  CostScope scope;
  Interner groups, ops, bodies; /* all blind to float constants */
  U32Vec likenesses;            /* by op: its number in `ops`, or IR_NONE */
  Vec(struct CachedPrice) prices;
} PriceCache;

Price price_cached(PriceCache *cache, const Group *group);
void price_cache_free(PriceCache *cache);

typedef Vec(Group) Groups;

typedef struct {
  double call;    /* of each call */
  double weights; /* of the work on weights, which is done once */
  double guessed; /* the part of `call` that is not measured */
} ProgramCost;

/* Appends the groups that the program is priced by. Only their `group` and `position` are sure to be set. */
void profile_list_calls(const Profile *profile, Ir *ir, const Program *program, GroupCalls *calls);

/* Groups the program as `run` does. Appends the guessed groups of the call to `guesses` unless that is NULL,
 * once for each time that they run. */
ProgramCost profile_price_program(const Profile *profile, const CostScope *scope, const Program *program,
                                  Groups *guesses);

/* The cost of a call of `rival`, fit to compare with that of `winner`. Measuring favours the winner's
 * kernels, so the rival's guesses are taken to be as hopeful as the winner's proved. */
double profile_price_rival(const Profile *profile, const CostScope *scope, const Program *rival,
                           const Program *winner);

typedef struct {
  double deadline; /* by clock_seconds */
  const Progress *progress;
  Text *warnings; /* gets a line for each kernel that crashed or hung; may be NULL */
} MeasureOptions;

/* Times the guessed groups of a list, dearest first, counting repeats, until the deadline. `measured` gets
 * how many prices that settled: at 0, another extraction would change nothing. Kernels that cannot be timed
 * keep the model's price, and no longer count as guessed. */
bool profile_measure(Profile *profile, const CostScope *scope, const Groups *groups,
                     const MeasureOptions *options, size_t *measured, Diag *diag);

/* Restates a finished program in the spellings that the profile's back end runs as they were priced. */
void profile_respell(const Profile *profile, Ir *ir, Program *program);

/* The layouts worth trying besides the one that the op has, best first. Returns how many: at most 4.
 * They depend on the fitted model, but not on later measurements. Dynamic sizes should be evaluated first. */
uint32_t profile_propose_tiles(const Profile *profile, const ContractionShape *shape,
                               Tile tiles[TILE_MAX_PROPOSALS]);
