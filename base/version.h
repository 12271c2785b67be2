#pragma once

#define PACKSAT_VERSION "0.1.0"
