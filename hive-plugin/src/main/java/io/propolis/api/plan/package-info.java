/**
 * Builds plans and expressions that survive the way back to Hive's AST, and proves facts about
 * them. The bundled rules are written with these.
 */
package io.propolis.api.plan;
