/** The {@code operator} family: rules that plant the operators of {@code io.propolis.exec}. */
package io.propolis.rules.operator;
