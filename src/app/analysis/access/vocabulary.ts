// Terms in lower case, without spaces or accents. The lines of a list are English, Dutch, German, French, Spanish and
// Portuguese, Italian, the Nordic languages and Polish, then Chinese and Japanese in Latin letters.
const terms = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** Personal on any entity. */
export const ALWAYS_PERSONAL = terms(`
  firstname lastname surname givenname familyname middlename maidenname birthdate dateofbirth birthday dob birthplace
  placeofbirth ssn socialsecurity nationalid nationalinsurance passport driverslicense driverlicense drivinglicence iban
  bankaccount creditcard cardnumber salary wage income gender nationality ethnicity religion maritalstatus diagnosis
  medication allergies bloodtype bloodgroup medicalhistory disability aadhaar licenseplate
  voornaam voornamen achternaam roepnaam tussenvoegsel voorletters geboortedatum geboorteplaats bsn burgerservicenummer
  rijksregisternummer paspoort paspoortnummer rijbewijs rekeningnummer salaris inkomen geslacht nationaliteit kenteken
  vorname nachname familienname geburtsname geburtsdatum geburtstag geburtsort sozialversicherungsnummer steuerid
  ausweisnummer reisepass kontonummer gehalt einkommen geschlecht staatsangehoerigkeit familienstand diagnose
  prenom nomdefamille naissance securitesociale passeport salaire sexe nationalite
  apellido apellidos nacimiento dni curp pasaporte salario sueldo sexo nacionalidad sobrenome nascimento cpf passaporte
  cognome nascita codicefiscale passaporto stipendio
  fornamn efternamn fornavn efternavn etternavn personnummer cpr etunimi sukunimi henkilotunnus imie nazwisko pesel
  xingming shenfenzheng shenfenzhenghao xingbie shimei seinengappi mynumber`);

/** Personal unless they are of a machine, a setting or a firm. */
export const CONTACT = terms(`
  email emailaddress phone telephone mobile cellphone address street postalcode postcode zipcode housenumber
  emailadres telefoon telefoonnummer mobiel adres straat straatnaam huisnummer woonplaats
  emailadresse telefon telefonnummer handy handynummer adresse anschrift strasse hausnummer plz postleitzahl wohnort
  courriel rue codepostal
  correo correoelectronico telefono movil celular direccion domicilio codigopostal telefone endereco morada cep
  cellulare indirizzo
  epost adress puhelin osoite ulica
  youxiang shouji shoujihao dianhua dizhi denwa denwabango jusho`);

/** Personal as the whole name, on an entity that stands for a person. */
export const ABOUT_A_PERSON = terms(`
  name fullname displayname initials age city zip mail
  naam volledigenaam leeftijd plaats alter ort nom nomcomplet ville nombre nombrecompleto edad nome nomecompleto idade
  namn navn nimi namae`);

export const PERSON = terms(`
  person customer employee patient student user member contact candidate applicant citizen resident guest driver
  teacher pupil tenant passenger visitor volunteer worker
  persoon klant medewerker werknemer gebruiker lid burger kandidaat leerling huurder contactpersoon deelnemer
  kunde mitarbeiter benutzer mitglied bewerber schueler mieter ansprechpartner
  personne employe utilisateur membre candidat etudiant
  persona cliente empleado usuario paciente alumno pessoa funcionario aluno dipendente utente paziente
  kund asiakas klient pracownik kehu yuangong yonghu kokyaku shain`);

export const OF_A_MACHINE = terms(
  'ip mac url server host web remote endpoint service wallet contract proxy smtp from reply default is last send subject',
);

export const NO_PERSON = terms(`
  config configuration settings setting template server connection company organization organisation office branch store
  shop warehouse location site venue building plant device endpoint bank bedrijf vestiging locatie instellingen firma
  standort filiale entreprise empresa`);

/** Besides the names that the detector of secrets knows. */
export const SECRET = terms('pin pincode cvv cvc otp totp mnemonic seedphrase securityanswer recoverycode');
