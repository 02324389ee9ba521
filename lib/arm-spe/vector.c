// SPDX-License-Identifier: LGPL-2.1-or-later
#include "arm-spe/vector.h"

enum unit { UNIT_SVE, UNIT_SME, UNIT_ADVANCED_SIMD, NR_UNITS };
enum lanes { LANES_NOT_TOLD, LANES_NO_PREDICATE, LANES_ALL, LANES_SOME, LANES_NONE, NR_LANES };

/* From the Arm ARM's Operation Type packet. */
enum { SVE_IS_PREDICATED = 1 << 2 };

static const struct vector_operation {
	u8 class, mask, subclass;
	enum unit unit;
} operations[] = {
	{ .class = SPE_OTHER, .mask = 0x89, .subclass = 0x08, .unit = UNIT_SVE },
	{ .class = SPE_OTHER, .mask = 0x89, .subclass = 0x88, .unit = UNIT_SME },
	{ .class = SPE_OTHER, .mask = 0xfc, .subclass = 0x04, .unit = UNIT_ADVANCED_SIMD },
	{ .class = SPE_MEMORY, .mask = 0x0a, .subclass = 0x08, .unit = UNIT_SVE },
	{ .class = SPE_MEMORY, .mask = 0xfe, .subclass = 0x04, .unit = UNIT_ADVANCED_SIMD },
};

static enum lanes lanes_of(const struct spe_record *record, enum unit unit)
{
	if (unit == UNIT_SVE && !(record->subclass & SVE_IS_PREDICATED))
		return LANES_NO_PREDICATE;
	if (record->events & BIT(SPE_PARTIAL_PREDICATE))
		return LANES_SOME;
	if (record->events & BIT(SPE_EMPTY_PREDICATE))
		return LANES_NONE;
	return unit == UNIT_SVE ? LANES_ALL : LANES_NOT_TOLD;
}

const char *spe_vector_use(const struct spe_record *record)
{
	/* Each row is in the order of enum lanes. */
	static const char *const texts[NR_UNITS][NR_LANES] = {
		[UNIT_SVE] = { "[.] SVE", "[d] SVE", "[f] SVE", "[p] SVE", "[e] SVE" },
		[UNIT_SME] = { "[.] SME", "[d] SME", "[f] SME", "[p] SME", "[e] SME" },
		[UNIT_ADVANCED_SIMD] = { "[.] ASE", "[d] ASE", "[f] ASE", "[p] ASE", "[e] ASE" },
	};

	for (size_t i = 0; record->has & SPE_HAS_OPERATION && i < ARRAY_SIZE(operations); i++) {
		const struct vector_operation *operation = &operations[i];

		if (record->class == operation->class &&
		    (record->subclass & operation->mask) == operation->subclass)
			return texts[operation->unit][lanes_of(record, operation->unit)];
	}
	return NULL;
}
