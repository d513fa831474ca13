/**
 * Runs a Cholla level exactly as the editor showed it. Load a {@link cholla.Level}, and step a
 * {@link cholla.Run} of it. A null argument is a {@link java.lang.NullPointerException}.
 */
package cholla;
